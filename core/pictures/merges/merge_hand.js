// uses: bpe_tokens bpe_words
// A click asks Python to make the merge; the record then comes back one turn longer.

function mount(stage, record, { t, emit }) {
  fillWindow(stage, 76);
  const words = wordsPanel(record, record.words, t);
  const options = record.candidates.map((pair) =>
    pairButton(
      record,
      pair,
      words,
      emit && (() => emit("merge", pair)),
      el("span", { class: "muted" }, formatted(pair[2])),
    ),
  );
  const turns = el(
    "ol",
    {},
    record.turns.map((turn) => turnRow(record, turn, t)),
  );
  const length = (name, size, colour) =>
    el(
      "div",
      { class: "length" },
      el("span", {}, name),
      el(
        "div",
        { class: "meter" },
        el("div", {
          style: { width: `${(100 * size) / record.sizes.start}%`, background: colour },
        }),
      ),
      el("strong", {}, formatted(size)),
    );
  stage.append(
    el(
      "div",
      { class: "hand" },
      words.node,
      panel(
        "choices",
        t(options.length ? (emit ? "choose" : "pairs") : "finished"),
        el("div", { class: "options" }, options),
      ),
      panel(
        "turns",
        t("yours"),
        record.turns.length ? turns : el("p", { class: "none" }, t("none_yet")),
        el("h3", {}, t("length")),
        length(t("you"), record.sizes.yours, "var(--orange)"),
        length("BPE", record.sizes.bpe, "var(--blue)"),
      ),
    ),
  );
  words.fit();
  turns.scrollTop = turns.scrollHeight;
  return () => {};
}

function turnRow(record, [chosen, best], t) {
  const counted = ([left, right, count]) => [
    pairChips(record.labels, left, right),
    el("b", {}, formatted(count)),
  ];
  const same = chosen[0] === best[0] && chosen[1] === best[1];
  const remark =
    best[2] > chosen[2] ? [t("instead"), counted(best)] : `✓ ${t(same ? "agrees" : "equal")}`;
  return el(
    "li",
    {},
    el("div", {}, el("span", {}, counted(chosen)), el("span", { class: "muted" }, remark)),
  );
}

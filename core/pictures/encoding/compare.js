// uses: bpe_tokens cut_tokens
// A row for each tokenizer: its name, then for each text the count and the tokens.

function mount(stage, { rows }, { t, memory }) {
  const most = Math.max(1, ...rows.flatMap((row) => row.cuts.map((cut) => cut.count)));

  function token([label, id, kind]) {
    const number = el("small", { class: "id" }, id === null ? "–" : `${id}`);
    const isSpecial = kind !== "known" && id !== null;
    return [
      el(
        "span",
        { class: isSpecial ? "token special" : "token" },
        cutChip([label, id, kind], t),
        number,
      ),
      label.endsWith("↵") && el("span", { class: "line-end" }),
    ];
  }

  function cutView(cut) {
    const count = el(
      "div",
      { class: "count", style: { "--share": `${(100 * cut.count) / most}%` } },
      el("div", {}, el("b", {}, formatted(cut.count)), " ", t("tokens", cut)),
      el("small", { class: "muted" }, t("rate", cut)),
    );
    const lost =
      cut.unknowns > 0 && el("span", { class: "lost" }, t("unknowns", { count: cut.unknowns }));
    return el(
      "div",
      { class: "cut" },
      count,
      el("div", { class: "chips" }, cut.tokens.map(token), lost),
    );
  }

  const view = el(
    "div",
    { class: rows[0].cuts.length > 1 ? "comparison two-texts" : "comparison" },
    rows.map((row, index) =>
      el("div", { class: "tokenizer" }, tokenizerName(row, index, t), row.cuts.map(cutView)),
    ),
  );
  const showIds = (shown) => {
    memory.ids = shown;
    view.classList.toggle("with-ids", shown);
  };
  showIds(memory.ids ?? false);
  const tokens = rows.flatMap((row) => row.cuts.flatMap((cut) => cut.tokens));
  const notes = [
    marksNote(
      tokens.map(([label]) => label),
      t,
      rows[0].cuts.some((cut) => cut.unknowns),
    ),
    tokens.some(([, , kind]) => kind === "added") && t("marks"),
  ];
  const box = el("input", {
    type: "checkbox",
    checked: memory.ids,
    onchange: () => showIds(box.checked),
  });
  stage.append(
    el(
      "p",
      { class: "legend muted" },
      el("span", {}, notes),
      el("label", { class: "interactive" }, box, t("show_ids")),
    ),
    view,
  );
  return () => {};
}

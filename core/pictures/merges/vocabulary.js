// uses: bpe_tokens corpus_lines token_words
// The tokens that a search found, and the family tree and the words of the chosen one.

function mount(stage, record, { t, emit, memory }) {
  fillWindow(stage, 48);
  const { family, tokens, matches, found } = record;
  const choose = (token, label, lit) =>
    tokenChip(label, {
      lit,
      title: t("id", { id: `${token}` }),
      ...(emit && pressable(() => emit("choose", token))),
    });
  const branch = (node) =>
    el(
      "div",
      { class: "branch" },
      choose(node.token, node.label, node === family),
      node.step > 0 && el("span", { class: "made" }, t("merge", { step: node.step })),
      node.parts.length > 0 && el("div", { class: "parts" }, node.parts.map(branch)),
    );
  const onscroll = () => {
    memory.scroll = [record.query, list.scrollTop];
  };
  const list = el(
    "div",
    { class: "chips", onscroll },
    matches
      ? tokens.map(([token, label]) => choose(token, label, token === family?.token))
      : t("none"),
  );
  const tree = el("div", { class: "tree" }, family && branch(family));
  const jump =
    emit &&
    family?.step > 0 &&
    el(
      "button",
      { type: "button", class: "primary interactive", onclick: () => emit("jump", family.step) },
      t("jump", family),
    );
  stage.append(
    el(
      "div",
      { class: "vocabulary" },
      panel(
        "found",
        t(matches > tokens.length ? "first" : "found", { count: matches, shown: tokens.length }),
        list,
      ),
      found && tokenWordsPanel(found, t),
      family &&
        panel(
          "family",
          t("family", { token: `${family.token}` }),
          tree,
          el(
            "p",
            { class: "note" },
            marksNote([family.label, ...tokens.map(([, label]) => label)], t),
          ),
          el("footer", {}, t(family.step ? "count" : "symbol", family), jump),
        ),
    ),
  );
  shrinkToFit(tree, [1.7, 1.45, 1.25, 1.1, 0.95, 0.85, 0.75]);
  if (memory.scroll?.[0] === record.query) list.scrollTop = memory.scroll[1];
  return () => {};
}

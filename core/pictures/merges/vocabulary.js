// uses: bpe_tokens
// The tokens that a search found, and the family tree of the chosen one.

function mount(stage, record, { t, emit, memory }) {
  fillWindow(stage, 24);
  const { family, tokens, found } = record;
  const choose = (token, label, lit) => tokenChip(label, {
    lit, role: "button", tabindex: 0, title: `id ${token}`,
    onclick: () => emit("choose", token),
    onkeydown: (event) => event.key === "Enter" && emit("choose", token),
  });
  const branch = (node) => el("div", { class: "branch" },
    choose(node.token, node.label, node === family),
    node.step > 0 && el("span", { class: "made" }, t("merge", { step: node.step })),
    node.parts.length > 0 && el("div", { class: "parts" }, node.parts.map(branch)));
  const list = el("div", { class: "chips", onscroll: () => (memory.scroll = [record.query, list.scrollTop]) },
    found ? tokens.map(([token, label]) => choose(token, label, token === family?.token)) : t("none"));
  const tree = el("div", { class: "tree" }, family && branch(family));
  const origin = family?.step
    ? [t("count", family), el("button", { type: "button", class: "primary", onclick: () => emit("jump", family.step) }, t("jump", family))]
    : family && t("symbol");
  stage.append(el("div", { class: "vocabulary" },
    panel("found", t(found > tokens.length ? "first" : "found", { count: found, shown: tokens.length }), list),
    panel("family", family && t("family", family), tree, el("footer", {}, origin))));
  shrinkToFit(tree, [1.7, 1.45, 1.25, 1.1, 0.95, 0.85, 0.75]);
  if (memory.scroll?.[0] === record.query) list.scrollTop = memory.scroll[1];
  return () => {};
}

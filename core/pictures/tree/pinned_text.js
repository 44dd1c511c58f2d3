// The texts of runs A and B: what they share in grey, a mark where they part, and then their own.

function partedText({ shared, own }) {
  return [
    el("span", { class: "muted" }, shared),
    own && el("span", { class: "own" }, el("span", { class: "fork-mark" }, "◆"), own),
  ];
}

function pinnedTexts({ a, b, caption }, t) {
  const row = (name, text) => [
    el("b", { class: `run run-${name}` }, name.toUpperCase()),
    el("span", {}, partedText(text)),
  ];
  return el(
    "div",
    { class: "pinned-texts" },
    el("div", { class: "both" }, row("a", a), row("b", b)),
    el("b", { class: "parting-caption" }, t(...caption)),
  );
}

// One model's likeliest next tokens after two prefixes.

function mount(stage, { name, futures, verdict, alike }) {
  const most = Math.max(...futures.flatMap(({ tokens }) => tokens.map(([, probability]) => probability)));
  const [first, second] = futures.map(({ prefix, tokens }) =>
    el("div", { class: "future" },
      el("p", {}, `${prefix}\u00a0…`),
      tokens.map(([label, probability, written]) => [
        chip(label),
        el("i", { style: { width: `${(100 * probability) / most}%` } }),
        el("span", {}, written),
      ])));
  stage.append(el("div", { class: "panel" },
    el("h3", {}, name),
    el("div", { class: "pair" }, first, el("b", { class: "sign" }, alike ? "=" : "≠"), second),
    el("p", { class: "verdict" }, verdict)));
  return () => {};
}

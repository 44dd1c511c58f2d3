// One model's likeliest next tokens after two prefixes.

function mount(stage, { name, columns, verdict, alike }, { t }) {
  const most = Math.max(
    ...columns.flatMap(({ tokens }) => tokens.map(([, probability]) => probability)),
  );
  const [first, second] = columns.map(({ prefix, tokens }) =>
    el(
      "div",
      { class: "column" },
      el("p", {}, `${prefix}\u00a0…`),
      tokens.map(([label, probability, written]) => [
        chip(label),
        el("i", { style: { width: `${(100 * probability) / most}%` } }),
        el("span", {}, written),
      ]),
    ),
  );
  stage.append(
    el(
      "div",
      { class: "panel" },
      el("h3", {}, Array.isArray(name) ? t(...name) : name),
      el("div", { class: "pair" }, first, el("b", { class: "sign" }, alike ? "=" : "≠"), second),
      el("p", { class: "verdict" }, t(...verdict)),
    ),
  );
  return () => {};
}

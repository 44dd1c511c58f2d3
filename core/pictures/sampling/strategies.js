// uses: room
// Four ways to continue one prompt, each token shaded by its probability. A step is one run.

const UNDER_PANELS = 66; // the key, and the caption under the bar

function mount(stage, { prompt, strategies }, { t }) {
  const shade = (probability) => ({ "--likely": `${Math.round(100 * Math.sqrt(probability))}%` });
  const piece = ([label, probability, written]) =>
    el("span", { class: "piece", style: shade(probability), title: written }, visible(label).replace(/(.)<\/w>$/, "$1␣"), el("i"));
  const texts = strategies.map(() => el("div", { class: "pieces" }));
  const run = el("span");
  stage.append(
    el("div", { class: "strategies" }, strategies.map((strategy, index) =>
      el("div", { class: "panel" },
        el("h3", {}, strategy.name),
        texts[index],
        el("dl", {}, ["log", "repetition", "diversity"].map((name) => [el("dt", {}, t(name)), el("dd", {}, strategy[name])]))))),
    el("div", { class: "key muted" }, run, el("span", { class: "pieces" }, t("unlikely"), [0.01, 0.1, 0.3, 0.6, 1].map((p) => piece([`${p}`, p, ""])), t("likely"))),
  );
  stage.style.setProperty("--height", `${Math.max(260, Math.min(roomFor(stage) - UNDER_PANELS, 560))}px`);
  return (step) => {
    run.textContent = t("run", { run: step + 1, runs: strategies[2].texts.length });
    texts.forEach((text, index) => text.replaceChildren(el("b", {}, prompt), ...strategies[index].texts[step].map(piece)));
  };
}

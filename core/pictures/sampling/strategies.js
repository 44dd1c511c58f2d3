// uses: room pinned_text
// Four ways to continue one prompt, with all that a text has written before marked. A step is one run.

const UNDER_PANELS = 66; // the key, and the caption under the bar
const TEXT_SIZES = [26, 23, 21, 19, 17.5, 16, 15, 14, 13];
const FIGURES = ["log", "repetition", "diversity"];

function mount(stage, { prompt, panels }, { t }) {
  const piece = ([text, probability, written, isRepeat]) => {
    const look = {
      class: isRepeat ? "piece repeat" : "piece",
      style: { "--likely": `${Math.round(100 * probability)}%` },
      title: written,
    };
    const word = text.trimStart();
    return [
      word === text ? "" : el("span", { class: isRepeat && "repeat" }, " "),
      el("span", look, word === "<end>" ? el("small", {}, word) : word),
    ];
  };
  const textOf = ({ b, pinned }, run) =>
    pinned ? [pinnedTexts(pinned[run], t)] : [el("b", {}, prompt), ...b.texts[run].flatMap(piece)];
  const figure = ({ a, b }, name) => [
    el("dt", {}, t(name)),
    el("dd", {}, a && el("span", { class: "muted" }, `${a[name]} → `), b[name]),
  ];
  const heading = ([name, ...remedies]) =>
    el(
      "h3",
      {},
      t(...name),
      remedies.map((remedy) => el("small", {}, ` · ${t(...remedy)}`)),
    );
  const texts = panels.map(() => el("div", { class: "pieces" }));
  const run = el("span");
  const key = el(
    "span",
    { class: "samples" },
    piece([t("repeated"), 0, "", true]),
    piece([t("bar"), 0.6, "", false]),
  );
  stage.append(
    el(
      "div",
      { class: "strategies" },
      panels.map((panel, index) =>
        el(
          "div",
          { class: "panel" },
          heading(panel.names),
          texts[index],
          el(
            "dl",
            {},
            FIGURES.map((name) => figure(panel, name)),
          ),
        ),
      ),
    ),
    el("div", { class: "key muted" }, run, !panels[0].pinned && key),
  );
  stage.style.setProperty(
    "--height",
    `${Math.max(260, Math.min(roomFor(stage) - UNDER_PANELS, 760))}px`,
  );

  return (step) => {
    run.textContent = t("run", { run: step + 1, runs: panels[0].b.texts.length });
    for (const [index, text] of texts.entries())
      text.replaceChildren(...textOf(panels[index], step));
    // The texts take the largest size at which all four fit.
    for (const size of TEXT_SIZES) {
      stage.style.setProperty("--size", `${size}px`);
      if (texts.every((text) => text.scrollHeight <= text.clientHeight + 1)) break;
    }
  };
}

// uses: matrix
// One gradient step of CBOW and of skip-gram, phase by phase: W → h → U → scores → loss, and back.

const HEADINGS = 26;
const VECTOR = 92;
// A phone has two tiers: W → h above, then back along U → scores → loss below.
const WIDE = {
  width: 570,
  tiers: 1,
  inputs: 66,
  hidden: 190,
  outputs: 312,
  score: 410,
  bar: 462,
  track: 108,
};
const NARROW = {
  width: 340,
  tiers: 2,
  inputs: 92,
  hidden: 244,
  outputs: 244,
  score: 182,
  bar: 2,
  track: 170,
};

function mount(stage, record, { t, go }) {
  const { phases, words: names } = record;
  const X = stage.clientWidth < 520 ? NARROW : WIDE;
  const pitch = Math.max(22, Math.min(38, 240 / names.length));
  const bottom = HEADINGS + pitch * Math.max(names.length, 4);
  const middle = (bottom + HEADINGS) / 2;
  const y = (word) => middle + (word - (names.length - 1) / 2) * pitch;
  const height = Math.min(pitch, 30);
  const drop = (X.tiers - 1) * (bottom + 8);
  const lower = (word) => y(word) + drop;

  function network(step, phase) {
    const reached = (name) => phases.indexOf(phase) >= phases.indexOf(name);
    const from = (name, ...children) => svg("g", { class: reached(name) ? "" : "later" }, children);
    const back = phase === "gradient";
    const weights = back ? step.gradient : phase === "update" ? step.after : step.before;
    const { rows, targets, negatives } = step.example;
    const heading = (x, text, tier = lower) =>
      words(x, tier(0) - height / 2 - 13, text, "middle heading");

    function matrix(values, x, tier, stateOf) {
      const show = (value) => (back && value === 0 ? "0" : decimal(value));
      return names.map((_, word) =>
        cells(slice(values, word), x, tier(word), {
          height,
          show,
          state: stateOf(word),
          full: back ? 0.6 : 1.5,
        }),
      );
    }
    const inputState = (word) => (!reached("lookup") ? "" : rows.includes(word) ? "lit" : "dim");
    const outputState = (word) => {
      if (!step.scored.includes(word)) return "dim";
      return reached("gradient") || (reached("scores") && targets.includes(word)) ? "lit" : "";
    };

    function bar(word) {
      const mark = targets.includes(word) ? "✓ " : negatives?.includes(word) ? "✗ " : "";
      const box = { x: X.bar, y: lower(word) - height / 2 + 1, height: height - 2, rx: 3 };
      const kind = mark === "✓ " ? "right" : mark ? "noise" : "";
      return [
        svg("rect", { ...box, width: X.track, class: `track ${kind}` }),
        svg("rect", { ...box, width: X.track * step.probabilities[word], class: `share ${kind}` }),
        fitted(X.bar + 4, lower(word), mark + names[word], X.track - 42, mark && "strong", 14.5),
        words(
          X.bar + X.track - 4,
          lower(word),
          decimal(step.probabilities[word]),
          mark ? "end strong" : "end",
        ),
      ];
    }

    const scores = back ? step.score_gradient : step.scores;
    const flow = back ? "back" : "";
    return picture(
      X.width,
      bottom + drop,
      heading(X.inputs + VECTOR / 2, back ? "∂L/∂W" : t("inputs"), y),
      names.map((name, word) =>
        fitted(
          X.inputs - 7,
          y(word),
          name,
          X.inputs - 4,
          rows.includes(word) ? "end strong" : "end heading",
        ),
      ),
      matrix(weights.inputs, X.inputs, y, inputState),
      from(
        "average",
        rows.map((word) => wire(X.inputs + VECTOR, y(word), X.hidden, middle, flow)),
        words(X.hidden + VECTOR / 2, middle - 28, "h", "middle strong"),
        cells(step.hidden, X.hidden, middle, { height: 30, state: "lit" }),
      ),
      from(
        "scores",
        drop > 0
          ? wire(
              X.hidden + VECTOR / 2,
              middle + 15,
              X.hidden + VECTOR / 2,
              lower(0) - height / 2 - 24,
              flow,
            )
          : step.scored.map((word) =>
              wire(X.hidden + VECTOR, middle, X.outputs, y(word), `faint ${flow}`),
            ),
        heading(X.outputs + VECTOR / 2, back ? "∂L/∂U" : t("outputs")),
        matrix(weights.outputs, X.outputs, lower, outputState),
      ),
      // After the update, the scores that are shown belong to the old weights.
      svg(
        "g",
        { class: phase === "update" ? "dim" : "" },
        from(
          "scores",
          heading(X.score + 24, t(back ? "error" : "score")),
          step.scored.map((word) => words(X.score + 42, lower(word), decimal(scores[word]), "end")),
        ),
        from(
          "predict",
          heading(X.bar + X.track / 2, t("chance")),
          [...new Set(step.scored)].map(bar),
        ),
      ),
    );
  }

  return (position) => {
    const [index, phaseIndex] = [Math.floor(position / phases.length), position % phases.length];
    const [phase, window] = [phases[phaseIndex], record.windows[index]];
    const visit = (place) =>
      go(record.windows.findIndex((each) => each.place === place) * phases.length + phaseIndex);
    const sides = Object.entries(record.methods).map(([method, steps]) => {
      const step = steps[index];
      const falls =
        phase === "update" &&
        t("falls", { before: decimal(step.loss), after: decimal(step.loss_after) });
      return el(
        "section",
        { class: `panel ${method}` },
        el("h3", {}, t(method), el("span", { class: "falls" }, falls)),
        network(step, phase),
        formula(step.formulas[phaseIndex]),
      );
    });
    redraw(
      stage,
      el(
        "div",
        { class: "top" },
        strip(record.strip, window, visit),
        stepper(
          phases.map((name) => t(name)),
          phaseIndex,
          (to) => go(index * phases.length + to),
        ),
      ),
      el("div", { class: "sides" }, sides),
      says(
        t(`${phase}.says`, {
          centre: names[window.centre],
          count: names.length,
          context: window.context.length,
        }),
        phase === "window" && t("hint"),
      ),
    );
  };
}

// The held-out score against the number of labels, one curve for each kind of features.

const CURVE_HEIGHT = 290;
const MARKS = {
  counts: "M-4.5,-4.5h9v9h-9Z",
  vectors: "M-5,0a5,5 0 1,0 10,0a5,5 0 1,0 -10,0Z",
  sentences: "M0,-6l6,10.5h-12Z",
};

// Round numbers from 0 to just above `highest`.
function levelsUpTo(highest) {
  const unit = 10 ** Math.floor(Math.log10(highest / 5));
  const stride = [1, 2, 2.5, 5, 10].map((it) => it * unit).find((it) => highest / it <= 5);
  return Array.from({ length: Math.ceil(highest / stride) + 1 }, (_, i) => i * stride);
}

function mount(stage, { curves, baseline, isAccuracy, heldOut }, { t }) {
  const scoreText = (score) =>
    isAccuracy ? `${Math.round(100 * score)}%` : String(formatted(Number(score.toPrecision(3))));
  const counts = curves.flatMap((curve) => curve.counts);
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  const levels = levelsUpTo(
    isAccuracy ? 1 : Math.max(baseline, ...curves.flatMap((curve) => curve.scores), 1e-9),
  );
  const width = stage.offsetWidth - 28;
  const left = 16 + 8 * Math.max(...levels.map((level) => scoreText(level).length));
  const [right, top, bottom] = [width - 22, 10, CURVE_HEIGHT - 40];
  const x = (count) =>
    left + 10 + ((right - left - 10) * Math.log(count / fewest)) / (Math.log(most / fewest) || 1);
  const y = (score) => bottom - ((bottom - top) * score) / levels.at(-1);

  const ticks = [most];
  for (const count of counts.toSorted((a, b) => b - a)) {
    if (x(ticks.at(-1)) - x(count) > 48) ticks.push(count);
  }
  const classOf = ({ kind, run, chosen }) =>
    `curve ${run === "A" ? "run-a" : kind}${chosen ? " chosen" : ""}`;
  const mark = (curve, at, title) =>
    svg(
      "path",
      { class: "mark", d: MARKS[curve.kind], transform: `translate(${at})` },
      title && svg("title", {}, title),
    );

  function line(curve) {
    const points = curve.counts.map((count, i) => [x(count), y(curve.scores[i])]);
    const marks = points.map((at, i) =>
      mark(curve, at, `${formatted(curve.counts[i])}: ${scoreText(curve.scores[i])}`),
    );
    return svg(
      "g",
      { class: classOf(curve) },
      svg("polyline", { points: points.join(" ") }),
      marks,
    );
  }

  function entry(kind, symbol, name, score) {
    const sample = svg(
      "svg",
      { width: 34, height: 16 },
      svg("g", { class: kind }, svg("polyline", { points: "0,8 34,8" }), symbol),
    );
    return el("div", { class: kind }, sample, el("span", {}, name), el("b", {}, scoreText(score)));
  }

  const plot = svg(
    "svg",
    { width, height: CURVE_HEIGHT },
    levels.map((level) => [
      svg("line", { x1: left, x2: right + 10, y1: y(level), y2: y(level) }),
      svg("text", { x: left - 6, y: y(level) + 5, "text-anchor": "end" }, scoreText(level)),
    ]),
    ticks.map((count) =>
      svg("text", { x: x(count), y: bottom + 18, "text-anchor": "middle" }, formatted(count)),
    ),
    svg("text", { x: (left + right) / 2, y: CURVE_HEIGHT - 4, "text-anchor": "middle" }, t("axis")),
    svg(
      "g",
      { class: "curve baseline" },
      svg("polyline", { points: `${left},${y(baseline)} ${right + 10},${y(baseline)}` }),
    ),
    curves.map(line),
  );
  const legend = el(
    "div",
    { class: "legend" },
    curves.map((curve) =>
      entry(
        classOf(curve),
        mark(curve, [17, 8]),
        [curve.run && `${curve.run} · `, curve.name],
        curve.scores.at(-1),
      ),
    ),
    entry("curve baseline", null, t(isAccuracy ? "commonest" : "median"), baseline),
  );
  const title = el("h3", {}, t(isAccuracy ? "accuracy" : "error", { count: heldOut }));
  stage.append(el("div", { class: "panel label-curve" }, title, plot, legend));
  return () => {};
}

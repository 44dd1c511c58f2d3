// uses: matrix
// Input and output vectors as points that move, step after step, over the loss of the whole text.

const PLANE = 276;
const GAP = 18;
const CURVE = { top: 312, height: 40 };

// Each name goes to the nearest spot round its point that no point or earlier name has taken.
function placeNames(points, names) {
  const taken = points.map(([x, y]) => ({ x, y, width: 10, height: 10 }));
  const clashes = (a, b) =>
    Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height;
  const inside = ({ x, y, width }) =>
    x > width / 2 && x < PLANE - width / 2 && y > 9 && y < PLANE - 9;
  return points.map(([x, y], word) => {
    const width = estimatedWidth(names[word], 15) + 4;
    const outward = Math.atan2(y - PLANE / 2, x - PLANE / 2);
    const spots = [7, 20, 36, 54, 76].flatMap((away) =>
      [0, 1, -1, 2, -2, 3, -3, 4].map((eighth) => {
        const angle = outward + (eighth * Math.PI) / 4;
        return {
          x: x + Math.cos(angle) * (away + width / 2),
          y: y + Math.sin(angle) * (away + 9),
          width,
          height: 17,
          away,
        };
      }),
    );
    const spot =
      spots.find((each) => inside(each) && !taken.some((other) => clashes(each, other))) ??
      spots[0];
    taken.push(spot);
    return spot;
  });
}

function mount(stage, record, { t }) {
  const { words: names, methods } = record;
  const stacked = stage.clientWidth < 520;
  const [width, drop] = stacked ? [PLANE, PLANE + 2 * GAP] : [2 * PLANE + GAP, 0];
  const reach = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

  function plane(run, side, step, left, top) {
    const scale = (PLANE / 2 - 22) / Math.max(reach(run.inputs), reach(run.outputs));
    const at = (frame, word) => {
      const [x, y] = slice(slice(run[side], frame), word);
      return [PLANE / 2 + x * scale, PLANE / 2 - y * scale];
    };
    const points = names.map((_, word) => at(step, word));
    const spots = placeNames(points, names);
    const moved = (word) => step > 0 && (run.moved[step - 1][side]?.includes(word) ?? true);
    const marks = points.map(([x, y], word) => {
      const trail = Array.from({ length: step + 1 }, (_, frame) => at(frame, word));
      return svg(
        "g",
        { style: { "--hue": hue(names[word]) } },
        svg("polyline", { class: "trail", points: trail.join(" ") }),
        spots[word].away > 7 &&
          svg("line", { class: "leader", x1: x, y1: y, x2: spots[word].x, y2: spots[word].y }),
        svg("circle", { class: moved(word) ? "point moved" : "point", cx: x, cy: y, r: 5 }),
      );
    });
    return svg(
      "g",
      { transform: `translate(${left} ${top})` },
      svg("rect", { class: "plane", width: PLANE, height: PLANE, rx: 8 }),
      svg("path", { class: "axes", d: `M0 ${PLANE / 2}H${PLANE}M${PLANE / 2} 0V${PLANE}` }),
      marks,
      spots.map(({ x, y }, word) => words(x, y, names[word], "middle name")),
      words(PLANE / 2, PLANE + 12, t(side), "middle heading"),
    );
  }

  function curve(losses, step) {
    const [low, high] = [Math.min(...losses), Math.max(...losses)];
    const points = [...losses].map((loss, frame) => [
      4 + ((width - 8) * frame) / (losses.length - 1),
      drop + CURVE.top + (CURVE.height * (high - loss)) / (high - low || 1),
    ]);
    return [
      svg("polyline", { class: "loss later", points: points.join(" ") }),
      svg("polyline", { class: "loss", points: points.slice(0, step + 1).join(" ") }),
      svg("circle", { class: "cursor", cx: points[step][0], cy: points[step][1], r: 5 }),
      words(
        width,
        drop + CURVE.top,
        `${t("loss")}  ${decimal(losses[0])} → ${decimal(losses[step])}`,
        "end strong name",
      ),
    ];
  }

  return (step) => {
    const sides = Object.entries(methods).map(([method, run]) =>
      el(
        "section",
        { class: "panel" },
        el("h3", {}, t(method)),
        picture(
          width,
          drop + CURVE.top + CURVE.height + 4,
          plane(run, "inputs", step, 0, 0),
          plane(run, "outputs", step, width - PLANE, drop),
          curve(run.losses, step),
        ),
      ),
    );
    redraw(
      stage,
      el("div", { class: "top" }, strip(record.strip, record.windows[step - 1])),
      el("div", { class: "sides" }, sides),
      says(t("says")),
    );
  };
}

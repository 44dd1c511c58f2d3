// What stands beside a map: curves over time, and the key to its colours.

// Returns the panel, and a function that moves its cursor to a time.
function curvePanel({ title, times, lines }, end, t) {
  const [left, right, top, bottom] = [38, 268, 8, 108];
  const values = lines.flatMap((line) => [...line.values]);
  const [low, high] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const x = (time) => left + ((right - left) * time) / end;
  const y = (value) => bottom - ((bottom - top) * (value - low)) / (high - low || 1);
  const text = (px, py, anchor, words) =>
    svg("text", { x: px, y: py, "text-anchor": anchor }, words);
  const paths = lines.map(({ values }, i) =>
    svg("polyline", {
      class: `line-${i}`,
      points: Array.from(values, (value, j) => `${x(times[j])},${y(value)}`).join(" "),
    }),
  );
  const cursor = svg("line", { class: "cursor", y1: top, y2: bottom });
  const dot = svg("circle", { r: 4.5 });
  const reading = el("b");
  const chart = svg(
    "svg",
    { viewBox: "0 0 276 128" },
    svg("path", { class: "rule", d: `M${left} ${top}V${bottom}H${right}` }),
    text(left - 5, top + 8, "end", high.toFixed(1)),
    text(left - 5, bottom, "end", (Math.round(low * 10) / 10).toFixed(1)),
    text(left, 124, "start", "0"),
    text((left + right) / 2, 124, "middle", t("epoch")),
    text(right, 124, "end", `${+end.toFixed(1)}`),
    paths.reverse(),
    cursor,
    dot,
  );
  const key =
    lines.length > 1 &&
    el(
      "p",
      {},
      lines.map(({ name }, i) => el("span", { class: `key-${i}` }, t(...name))),
    );
  const moveTo = (time) => {
    const at = Math.max(
      times.findLastIndex((moment) => moment <= time + 1e-9),
      0,
    );
    const value = lines[0].values[at] ?? low;
    fill(cursor, { x1: x(time), x2: x(time) }, []);
    fill(dot, { cx: x(time), cy: y(value) }, []);
    reading.textContent = value.toFixed(2);
  };
  return [el("div", { class: "panel curve" }, el("h3", {}, t(title), reading), chart, key), moveTo];
}

function colourKey({ legend, groups }, t) {
  if (legend) {
    const mark = (group) =>
      svg(
        "svg",
        { viewBox: "-7 -7 14 14" },
        svg("path", { d: dotOutline(group, 0, 0, 4.8), fill: PALETTE[group] }),
      );
    return legend.map((words, group) =>
      el("span", {}, mark(group), words.map(Labels.text).join(", ")),
    );
  }
  const ramp = { background: `linear-gradient(to right, ${[0, 0.5, 1].map(rampColour)})` };
  return !groups && el("span", {}, t("rare"), el("i", { style: ramp }), t("frequent"));
}

// uses: bpe_tokens cut_tokens
// Our BPE's curve against the level lines of other tokenizers, and a row of figures for each.

const LABEL_HEIGHT = 16; // pixels

function mount(stage, record, { t }) {
  fillWindow(stage, 44);
  const plot = el("div", { class: "growth" });
  const heading = ["", t("rate"), t("overtakes"), t("worst")].map((text) => el("h3", {}, text));
  const labels = record.rows.flatMap((row) =>
    row.worst.flatMap((word) => word[2].map(([label]) => label)),
  );
  stage.append(
    el(
      "div",
      { class: "judge" },
      panel("chart", [t("rate"), el("span", {}, t("higher"))], plot),
      el(
        "section",
        { class: "panel scores" },
        el("div", { class: "heading" }, heading),
        record.rows.map((row, index) => scoreRow(record, row, index, t)),
        el("p", { class: "note" }, marksNote(labels, t)),
      ),
    ),
  );
  drawGrowth(plot, record, t);
  return () => {};
}

function colourOf(index) {
  return PALETTE[index % PALETTE.length];
}

function scoreRow({ curve }, row, index, t) {
  const percent = 100 * row.unknown;
  const share = percent < 0.1 ? "<0.1" : percent.toFixed(1);
  const word = ([text, count, tokens]) =>
    el(
      "span",
      { class: "split", title: t("times", { word: text, count }) },
      tokens.some(([label]) => /^<[0-9A-F]{2}>|<[0-9A-F]{2}>$/.test(label)) ||
        tokens.some((token) => token[2] === "unknown")
        ? el("b", {}, text)
        : "",
      tokens.map((token) => cutChip(token, t)),
    );
  const verdict =
    row.overtaken === null
      ? t("never", { size: curve.at(-1)[0] })
      : row.overtaken === curve[0][0]
        ? t("at_once")
        : t("at", { size: row.overtaken });
  return el(
    "div",
    { class: "score", style: { "--colour": colourOf(index) } },
    tokenizerName(row, index, t),
    el(
      "div",
      { class: "rate" },
      el("b", {}, row.rate.toFixed(2)),
      el("span", { class: "unit muted" }, t("rate")),
      percent > 0 && el("small", { class: "lost" }, t("unknown_share", { share })),
    ),
    el(
      "div",
      { class: "overtaken" },
      index > 0 && [el("span", { class: "unit muted" }, t("overtakes")), verdict],
    ),
    el(
      "div",
      { class: "worst" },
      el("span", { class: "unit muted" }, t("worst")),
      row.worst.length ? row.worst.map(word) : t("whole"),
    ),
  );
}

function drawGrowth(plot, { curve, rows }, t) {
  const [width, height] = [plot.clientWidth, plot.clientHeight];
  const [left, right, top, bottom] = [28, width - 92, 10, height - 40];
  const [smallest, largest] = [curve[0][0], Math.max(curve.at(-1)[0], curve[0][0] + 1)];
  const ceiling = Math.max(curve.at(-1)[1], ...rows.map((row) => row.rate), 1) * 1.04;
  const x = (size) =>
    left + ((right - left) * Math.log(size / smallest)) / Math.log(largest / smallest);
  const y = (rate) => bottom - ((bottom - top) * rate) / ceiling;
  const stride = ceiling < 2.5 ? 0.5 : Math.ceil(ceiling / 6);
  const levels = Array.from({ length: Math.floor(ceiling / stride) + 1 }, (_, i) => i * stride);
  const ends = rows.map((row, index) => y(index ? row.rate : curve.at(-1)[1]));
  const labelHeights = keptApart(ends, bottom);
  const rival = (row, index) =>
    svg(
      "g",
      { style: { "--colour": colourOf(index) } },
      index > 0 &&
        svg("line", { class: "level", x1: left, x2: right, y1: ends[index], y2: ends[index] }),
      svg("line", {
        class: "leader",
        x1: right,
        x2: right + 8,
        y1: ends[index],
        y2: labelHeights[index],
      }),
      svg(
        "text",
        { class: "label", x: right + 10, y: labelHeights[index] + 4 },
        shortName(row.name ?? t(`name${index}`)),
      ),
      (index === 0 || row.overtaken !== null) &&
        svg("circle", { r: 5.5, cx: x(index ? row.overtaken : row.size), cy: y(row.rate) }),
    );
  plot.append(
    svg(
      "svg",
      { width, height },
      levels.map((level) => [
        svg("line", { x1: left, x2: right, y1: y(level), y2: y(level) }),
        svg("text", { x: left - 6, y: y(level) + 5, "text-anchor": "end" }, formatted(level)),
      ]),
      sizeTicks(smallest, largest, x).map((size) =>
        svg("text", { x: x(size), y: bottom + 18, "text-anchor": "middle" }, formatted(size)),
      ),
      svg("text", { x: (left + right) / 2, y: height - 4, "text-anchor": "middle" }, t("axis")),
      svg("polyline", {
        points: curve.map(([size, rate]) => `${x(size)},${y(rate)}`).join(" "),
        stroke: colourOf(0),
      }),
      rows.map(rival),
    ),
  );
}

function shortName(name) {
  return name.length > 12 ? `${name.slice(0, 11)}…` : name;
}

// Round sizes, the powers of ten first, that leave room for each other's labels.
function sizeTicks(smallest, largest, x) {
  const ticks = [];
  for (const size of [1, 5, 2].flatMap((digit) =>
    [1e1, 1e2, 1e3, 1e4, 1e5].map((power) => digit * power),
  )) {
    const fits = ticks.every((other) => Math.abs(x(other) - x(size)) > 52);
    if (size >= smallest && size <= largest && fits) ticks.push(size);
  }
  return ticks;
}

// Moves labels down from their heights until none overlap, and back up if they pass `lowest`.
function keptApart(heights, lowest) {
  const order = [...heights.keys()].sort((a, b) => heights[a] - heights[b]);
  const placed = [];
  let above = -Infinity;
  order.forEach((index, place) => {
    const room = lowest - LABEL_HEIGHT * (order.length - 1 - place);
    above = Math.min(Math.max(heights[index], above + LABEL_HEIGHT), room);
    placed[index] = above;
  });
  return placed;
}

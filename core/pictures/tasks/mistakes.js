// Where a trained head goes wrong: its confusions or its predicted numbers, and the worst texts.

const SCATTER_SIZE = 250;

function rounded(value) {
  return String(formatted(Number(value.toPrecision(3)))).replace("-", "−");
}

function confusionTable({ classes, total, counts }, t) {
  const most = Math.max(1, ...counts.flat());
  const cell = (count, isRight) => {
    const depth = count ? 15 + (50 * count) / most : 0;
    const background = `color-mix(in srgb, var(${isRight ? "--blue" : "--orange"}) ${depth}%, var(--paper))`;
    return el(
      "td",
      { class: isRight ? "right" : "", style: { background } },
      count ? formatted(count) : "·",
    );
  };
  const heading = (name) => el("th", { title: name }, name);
  return [
    el(
      "table",
      { class: classes.length > 5 ? "confusions many" : "confusions" },
      el("tr", {}, el("th"), el("th", { class: "muted", colspan: classes.length }, t("predicted"))),
      el("tr", {}, el("th", { class: "muted" }, t("label")), classes.map(heading)),
      counts.map((row, truth) =>
        el(
          "tr",
          {},
          heading(classes[truth]),
          row.map((count, guess) => cell(count, truth === guess)),
        ),
      ),
    ),
    total > classes.length &&
      el("small", { class: "muted" }, t("some", { count: classes.length, total })),
  ];
}

// On the diagonal, the prediction equals the label.
function scatterPlot({ labels, predicted }, t) {
  const [low, high] = [Math.min(...labels, ...predicted), Math.max(...labels, ...predicted)];
  const [left, bottom] = [56, SCATTER_SIZE - 40];
  const along = (value) => 8 + ((bottom - 16) * (value - low)) / (high - low || 1);
  const [x, y] = [(value) => left + along(value), (value) => bottom - along(value)];
  const ends = [Math.min(...labels), Math.max(...labels)];
  const centred = { "text-anchor": "middle" };
  return svg(
    "svg",
    { class: "scatter", width: left + bottom + 16, height: SCATTER_SIZE },
    svg("path", { d: `M${left},0V${bottom}h${bottom}` }),
    svg("path", { class: "diagonal", d: `M${left},${bottom}l${bottom},${-bottom}` }),
    Array.from(labels, (label, i) => svg("circle", { cx: x(label), cy: y(predicted[i]), r: 4 })),
    ends.map((end) => [
      svg("text", { x: x(end), y: bottom + 17, ...centred }, rounded(end)),
      svg("text", { x: left - 6, y: y(end) + 5, "text-anchor": "end" }, rounded(end)),
    ]),
    svg("text", { x: left + bottom / 2, y: SCATTER_SIZE - 6, ...centred }, t("label")),
    svg(
      "text",
      { transform: `translate(${left - 24} ${bottom / 2}) rotate(-90)`, ...centred },
      t("predicted"),
    ),
  );
}

function mount(stage, { runs, mistakes, isFlawless }, { t, emit }) {
  const hasClasses = "classes" in runs[0];
  const overview = (run) =>
    el(
      "div",
      { class: "overview" },
      run.name && el("b", { class: `run run-${run.name}` }, run.name),
      (hasClasses ? confusionTable : scatterPlot)(run, t),
    );

  function mistake({ row, text, label, predicted, size }) {
    const how = hasClasses
      ? t("sure", { share: `${Math.round(100 * size)}%` })
      : t("off", { size: rounded(size) });
    return el(
      "tr",
      {},
      el("td", {}, emit ? el("button", { onclick: () => emit("text", row) }, text) : text),
      el("td", {}, label),
      el("td", {}, el("b", {}, predicted), " ", el("small", { class: "muted" }, how)),
    );
  }

  const titles = el(
    "tr",
    { class: "muted" },
    el("th", {}, emit && el("span", { class: "interactive" }, t("click"))),
    el("th", {}, t("label")),
    el("th", {}, t("predicted")),
  );
  stage.append(
    el(
      "div",
      { class: "errors" },
      el(
        "div",
        { class: "panel" },
        el("h3", {}, t(hasClasses ? "confusions" : "points")),
        el("div", { class: "overviews" }, runs.map(overview)),
      ),
      el(
        "div",
        { class: "panel" },
        el("h3", {}, runs.length > 1 && "B · ", t(isFlawless ? "none" : "worst")),
        el("table", { class: "worst" }, titles, mistakes.map(mistake)),
      ),
    ),
  );
  return () => {};
}

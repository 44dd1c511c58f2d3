// uses: room pinned_text
// One draw: the logits, each filter's probabilities in aligned columns, and where the number fell.

const ROW = { least: 17, usual: 23, most: 40 };
const AROUND_ROWS = 128; // the column headings, the entropies and the line from 0 to 1

function mount(stage, { prompt, scores, stages, draws, pinned }, { t, go }) {
  const tokens = draws.map(({ rows, drawn }, index) =>
    fill(chip(rows[drawn].label), { onclick: () => go(index + 1) }, []),
  );
  const [columns, line] = [el("div", { class: "columns" }), el("div", { class: "line" })];
  const written = el("div", { class: "chips written" }, el("b", {}, prompt), tokens);
  const above = el("div", { class: "above" }, pinned && pinnedTexts(pinned, t), written);
  stage.append(above, el("div", { class: "panel" }, columns), line);
  columns.style.setProperty("--stages", stages.length);
  columns.classList.toggle("many", stages.length > 4);
  if (pinned?.step) tokens[pinned.step - 1]?.before(el("span", { class: "fork-mark" }, "◆"));

  // Short of room, the text keeps to one line that follows the step, and then the rows draw closer.
  const rows = Math.max(...draws.map((draw) => draw.rows.length));
  const spare = () => roomFor(stage) - above.offsetHeight - AROUND_ROWS;
  written.classList.toggle("one-line", spare() < rows * ROW.usual);
  const height = Math.max(rows * ROW.least, Math.min(spare(), Math.max(276, rows * ROW.most)));
  columns.style.setProperty("--height", `${height}px`);
  columns.style.setProperty("--row", `${height / rows}px`);

  return (step) => {
    const draw = draws[Math.max(step - 1, 0)];
    tokens.forEach((token, index) => {
      token.classList.toggle("lit", index === step - 1);
      token.classList.toggle("ahead", index >= step);
    });
    written.scrollLeft = tokens[Math.max(step - 1, 0)].offsetLeft - 0.7 * written.clientWidth;
    columns.replaceChildren(...drawColumns(draw, scores, stages, step > 0, t));
    line.replaceChildren(...drawLine(draw, step > 0, t));
  };
}

function drawColumns({ rows, drawn, possible, entropies }, scores, stages, isDrawn, t) {
  const most = Math.max(...rows.flatMap((row) => row.probs));
  const cell = (row, stage) =>
    row.probs[stage] === 0
      ? el("span", { class: "cell cut" }, t("cut"))
      : el(
          "span",
          { class: "cell" },
          el("span", {}, row.written[stage]),
          el("span", {}, el("i", { style: { width: `${(100 * row.probs[stage]) / most}%` } })),
        );
  const body = rows.map((row, index) =>
    el(
      "div",
      { class: isDrawn && index === drawn ? "row drawn" : "row" },
      el(
        "span",
        { class: "token" },
        row.label === null
          ? el("span", { class: "muted" }, t("others"))
          : [row.used && el("b", { class: "used", title: t("used") }, "↓ "), chip(row.label)],
      ),
      el("span", { class: "logit" }, row.score),
      stages.map((_, stage) => cell(row, stage)),
    ),
  );
  const head = el(
    "div",
    { class: "row head" },
    el("span"),
    el("b", { class: "logit", title: scores === "logit" && t("logitHelp") }, t(scores)),
    stages.map((name) => el("b", {}, t(...name))),
  );
  const foot = el(
    "div",
    { class: "row foot" },
    el("span", { class: "token muted", title: t("entropyHelp") }, t("entropy")),
    el("span"),
    entropies.map((bits, stage) =>
      el(
        "span",
        {},
        el("b", {}, t("bits", { bits })),
        el("span", { class: "muted" }, t("left", { count: possible[stage] })),
      ),
    ),
  );
  return [head, el("div", { class: "body" }, body), foot];
}

function drawLine({ rows, drawn, edges, span, number }, isDrawn, t) {
  const stretch = ([from, to], label, isLit, name = visible(label)) =>
    to > from &&
    el(
      "span",
      {
        class: isLit ? "lit" : "",
        title: name,
        style: { left: `${100 * from}%`, width: `${100 * (to - from)}%`, "--hue": hue(label) },
      },
      (to - from) * 100 > 2.5 && name,
    );
  const named = rows
    .slice(0, edges.length - 1)
    .map((row, index) => stretch(edges.slice(index, index + 2), row.label, false));
  const strip = el(
    "div",
    { class: "strip" },
    named,
    stretch([edges.at(-1), 1], "", false, t("others")),
    isDrawn && stretch(span, rows[drawn].label, true),
  );
  const pointer = isDrawn
    ? el(
        "b",
        { class: number > 0.5 ? "pointer right" : "pointer", style: { left: `${100 * number}%` } },
        el("span", {}, t("number", { number: number.toFixed(3) })),
      )
    : el("span", { class: "waiting muted" }, t("waiting"));
  return [
    el("span", { class: "muted" }, "0"),
    el("div", { class: "ruler" }, strip, pointer),
    el("span", { class: "muted" }, "1"),
  ];
}

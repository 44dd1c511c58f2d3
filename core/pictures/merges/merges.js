// uses: bpe_tokens
// Step k shows the contest that decided merge k, and the text and vocabulary after it.

const NEWEST_SHOWN = 60;
const MILESTONE_GAP = 13; // pixels
const PREVIEW_SIZES = [1.9, 1.65, 1.45, 1.25, 1.1, 0.95, 0.8];

function mount(stage, record, { t, go }) {
  const headline = el("div", { class: "headline" });
  const leaders = el("div", { class: "rows" });
  const verdict = el("p", { class: "verdict" });
  const [tokenCount, vocabularySize, ratio] = [el("span"), el("span"), el("span")];
  const preview = el("div", { class: "pieces" });
  const newest = el("div", { class: "chips" });
  const plot = el("div", { class: "plot" });
  fillWindow(stage, 92);
  stage.append(el("div", { class: "merges" },
    panel("contest", null, headline, el("h3", {}, t("leaders")), leaders, verdict),
    panel("preview", [t("preview"), tokenCount], preview),
    panel("newest", vocabularySize, newest),
    panel("compression", ratio, plot)));

  spreadMilestones(stage.parentElement.querySelector(".ticks"));

  const last = record.ratios.length - 1;
  const stepOf = (token) => Math.max(token - record.symbols + 1, 0);
  const drawToken = (token, step) => tokenChip(record.labels[token], {
    lit: step > 0 && stepOf(token) === step,
    title: t(stepOf(token) ? "made_by" : "symbol", { token, step: stepOf(token) }),
    onclick: () => go(stepOf(token)),
  });
  const drawPreview = (step) => {
    const pieces = piecesAt(record, step);
    preview.replaceChildren(...pieces.map((spans) =>
      pieceOf(underCharacters(record, spans, (span) => drawToken(span.token, step)))));
    tokenCount.textContent = t("count", { count: pieces.flat().length });
  };
  drawPreview(0); // the text is at its longest here, so the size that fits now always will
  shrinkToFit(preview, PREVIEW_SIZES);
  const moveCursor = compressionCurve(plot, record.ratios, t, go);

  return (step) => {
    const rows = leadersAt(record, Math.max(step - 1, 0));
    const size = record.symbols + step;
    headline.replaceChildren(
      el("strong", {}, step ? t("merge", { step }) : t("start")),
      step ? drawToken(size - 1, step) : "");
    leaders.replaceChildren(...rows.map((row, place) => leaderRow(record, row, rows, step > 0 && place === 0)));
    verdict.textContent = step ? verdictOn(rows, record.counts.shape[1], t) : t(last ? "press_play" : "no_merges");
    drawPreview(step);
    vocabularySize.textContent = t("vocabulary", { count: size });
    newest.replaceChildren(...Array.from({ length: Math.min(size, NEWEST_SHOWN) }, (_, i) => drawToken(size - 1 - i, step)));
    ratio.textContent = t("compression", { ratio: record.ratios[step].toFixed(2) });
    moveCursor(step);
  };
}

// In a long run the early milestones fall on one spot of the bar, so each makes way for the last.
function spreadMilestones(ticks) {
  let before = -Infinity;
  for (const tick of ticks.children) {
    const own = (parseFloat(tick.style.left) * ticks.clientWidth) / 100;
    before = Math.min(Math.max(own, before + MILESTONE_GAP), ticks.clientWidth);
    tick.style.translate = `${before - own}px`;
  }
}

function leadersAt({ lefts, rights, counts }, row) {
  const width = counts.shape[1];
  return Array.from({ length: width }, (_, place) => row * width + place)
    .filter((at) => counts[at] > 0)
    .map((at) => ({ left: lefts[at], right: rights[at], count: counts[at] }));
}

function leaderRow(record, { left, right, count }, rows, wins) {
  const tied = count === rows[0].count && rows[1]?.count === count;
  return el("div", { class: wins ? "leader winner" : "leader", title: `(${left}, ${right})` },
    el("span", { class: "mark" }, wins ? "✓" : ""),
    pairChips(record.labels, left, right),
    el("div", { class: "meter" }, el("div", { style: { width: `${(100 * count) / rows[0].count}%` } })),
    el("span", { class: "count" }, tied ? "= " : "", formatted(count)));
}

function verdictOn(rows, most, t) {
  if (rows.length < 2) return t("only");
  const tied = rows.filter((row) => row.count === rows[0].count).length;
  if (tied > 1) return t(tied === most ? "wide_tie" : "tie");
  return t("wins", { margin: rows[0].count - rows[1].count });
}

// Draws the curve once, and returns the function that moves its cursor.
function compressionCurve(plot, ratios, t, go) {
  const [width, height, last] = [plot.clientWidth, plot.clientHeight, ratios.length - 1];
  const [left, right, top, bottom] = [30, width - 14, 8, height - 36];
  const reach = Math.log1p(Math.max(last, 1));
  const ceiling = Math.max(ratios[last], 1);
  const x = (step) => left + ((right - left) * Math.log1p(step)) / reach;
  const y = (ratio) => bottom - ((bottom - top) * ratio) / ceiling;
  const stepAt = (pixel) => Math.max(0, Math.min(Math.round(Math.expm1((reach * (pixel - left)) / (right - left))), last));
  const steps = [...new Set(Array.from({ length: 201 }, (_, i) => stepAt(left + (i * (right - left)) / 200)))];
  const path = (upTo) => upTo.map((step, i) => `${i ? "L" : "M"}${x(step)},${y(ratios[step])}`).join("");
  const stride = Math.ceil(ceiling / 4);
  const levels = [0, 1, 2, 3, 4].map((i) => i * stride).filter((level) => level <= ceiling);
  const [done, area] = [svg("path", { class: "done" }), svg("path", { class: "area" })];
  const cursor = svg("circle", { r: 6 });
  const onclick = (event) => go(stepAt(event.clientX - plot.getBoundingClientRect().left));
  plot.append(svg("svg", { width, height, onclick },
    levels.map((level) => [
      svg("line", { x1: left, x2: right, y1: y(level), y2: y(level) }),
      svg("text", { x: left - 8, y: y(level) + 5, "text-anchor": "end" }, `${level}`)]),
    [0, 10, 100, 1000, 10000].filter((step) => step <= last).map((step) =>
      svg("text", { x: Math.min(x(step), right - 6), y: bottom + 17, "text-anchor": "middle" }, formatted(step))),
    svg("text", { x: (left + right) / 2, y: height - 3, "text-anchor": "middle" }, t("axis")),
    svg("path", { class: "ahead", d: path(steps) }), area, done, cursor));
  return (step) => {
    const line = path([...steps.filter((other) => other < step), step]);
    done.setAttribute("d", line);
    area.setAttribute("d", `${line}V${bottom}H${left}Z`);
    fill(cursor, { cx: x(step), cy: y(ratios[step]) }, []);
  };
}

// uses: bpe_tokens corpus_lines token_words compression
// Step k shows the pairs that competed for merge k, and the sentence and vocabulary after it.
// There is one run, or runs A and B. A run that has made all its merges stays as it ended.

const TOKENS_LISTED = 60;
const MILESTONE_GAP = 13; // pixels
const PREVIEW_SIZES = [1.9, 1.65, 1.45, 1.25, 1.1, 0.95, 0.8];

function mount(stage, { runs, found }, tools) {
  const { t, go, emit } = tools;
  const current = runs.at(-1);
  const stepOf = (run, token) => Math.max(token - run.symbols + 1, 0);
  // Python lists the words of the current run's tokens. Where it cannot, a click goes to the merge.
  const drawToken = (run, token, step) => {
    const [made, own] = [stepOf(run, token), run === current ? token : run.matches[token]];
    const isSame = current.labels[own] === run.labels[token];
    return tokenChip(run.labels[token], {
      lit: found ? isSame && own === found.token : step > 0 && made === step,
      title: t(made ? "made_by" : "symbol", { token, step: made }),
      ...pressable(() => (emit && isSame ? emit("words", own) : go(made))),
    });
  };
  const parts = [
    contestPart(runs, drawToken, t),
    previewPart(runs, drawToken, tools),
    ...(found
      ? [wordsPart(found, tools)]
      : [
          runs.length > 1 ? differencesPart(runs, drawToken, t) : newestPart(current, drawToken, t),
          compressionPart(runs, tools),
        ]),
  ];
  fillWindow(stage, runs.length > 1 ? 62 : 92);
  stage.append(
    el(
      "div",
      { class: runs.length > 1 ? "merges two-runs" : "merges" },
      parts.map((part) => part.node),
    ),
  );
  spreadMilestones(stage.parentElement.querySelector(".ticks"));
  for (const part of parts) part.measure?.();
  return (step) => {
    for (const part of parts) part.draw?.(step);
  };
}

function contestPart(runs, drawToken, t) {
  const headline = el("div", { class: "headline" });
  const leaders = el("div", { class: "rows" });
  const verdict = el("p", { class: "verdict" });
  const draw = (step) => {
    const run = runs.findLast((one) => step <= lastStepOf(one));
    const rows = leadersAt(run, Math.max(step - 1, 0));
    const title = step ? t(run.name ? "merge_of" : "merge", { run: run.name, step }) : t("start");
    headline.replaceChildren(
      el("strong", {}, title),
      step ? drawToken(run, run.symbols + step - 1, step) : "",
    );
    leaders.replaceChildren(
      ...rows.map((row, place) => leaderRow(run, row, rows, step > 0 && place === 0)),
    );
    const canPlay = runs.some(lastStepOf);
    verdict.textContent = step ? verdictOn(rows, t) : t(canPlay ? "press_play" : "no_merges");
    verdict.classList.toggle("interactive", !step && canPlay);
  };
  return {
    node: panel("contest", null, headline, el("h3", {}, t("leaders")), leaders, verdict),
    draw,
  };
}

function previewPart(runs, drawToken, { t, emit }) {
  const [boxes, counts] = [
    runs.map(() => el("div", { class: "pieces" })),
    runs.map(() => el("span")),
  ];
  const draw = (step) => {
    runs.forEach((run, i) => {
      const pieces = piecesAt(run, step);
      boxes[i].replaceChildren(
        ...pieces.map((spans) =>
          pieceOf(underCharacters(run, spans, (span) => drawToken(run, span.token, step))),
        ),
      );
      counts[i].textContent = t("count", { count: pieces.flat().length });
    });
    if (runs.length > 1) fitAll();
  };
  const fitAll = () => {
    for (const box of boxes) shrinkToFit(box, PREVIEW_SIZES.slice(runs.length > 1 ? 3 : 0));
    const smallest = Math.min(...boxes.map((box) => parseFloat(box.style.fontSize)));
    for (const box of boxes) box.style.fontSize = `${smallest}em`;
  };
  // The text is at its longest before any merge, so the size that fits then always will.
  const measure = () => {
    draw(0);
    fitAll();
  };
  const note = el(
    "p",
    { class: "note" },
    textMarks(runs, t),
    emit && el("span", { class: "interactive" }, t("click_token")),
  );
  const node =
    runs.length === 1
      ? panel("preview", [t("preview"), counts[0]], boxes[0], note)
      : panel(
          "preview",
          null,
          runs.map((run, i) =>
            el(
              "div",
              { class: `sentence run-${run.name}` },
              el("h3", {}, el("b", {}, run.name), counts[i]),
              boxes[i],
            ),
          ),
          note,
        );
  return { node, draw, measure };
}

function newestPart(run, drawToken, t) {
  const [title, chips] = [el("span"), el("div", { class: "chips" })];
  const draw = (step) => {
    const size = run.symbols + step;
    // A picture in an older project's report has no `commonSymbols`.
    const common = run.commonSymbols;
    const tokenAt = (i) => (common && i >= step ? common[i - step] : size - 1 - i);
    title.textContent = t(common && !step ? "symbols" : "vocabulary", { count: size });
    chips.replaceChildren(
      ...Array.from({ length: Math.min(size, TOKENS_LISTED) }, (_, i) =>
        drawToken(run, tokenAt(i), step),
      ),
    );
  };
  return { node: panel("newest", title, chips), draw };
}

// The tokens that only one run has so far: the earliest merges first, then the symbols.
function differencesPart(runs, drawToken, t) {
  const node = panel("newest differences");
  const draw = (step) => {
    const sizes = runs.map((run) => run.symbols + Math.min(step, lastStepOf(run)));
    node.replaceChildren(
      ...runs.flatMap((run, i) => {
        const only = Array.from(
          { length: sizes[i] },
          (_, at) => (at + run.symbols) % sizes[i],
        ).filter((token) => run.matches[token] < 0 || run.matches[token] >= sizes[1 - i]);
        const chips = only.slice(0, TOKENS_LISTED).map((token) => drawToken(run, token, step));
        return [
          el("h3", {}, t("only_in", { run: run.name, count: only.length })),
          ...(only.length ? [el("div", { class: "chips" }, chips)] : []),
        ];
      }),
    );
  };
  return { node, draw };
}

function compressionPart(runs, { t, go }) {
  const [title, plot] = [el("span"), el("div", { class: "plot" })];
  let moveCursors;
  const ratioOf = (run, step) =>
    [run.name, run.ratios[Math.min(step, lastStepOf(run))].toFixed(2)].join(" ").trim();
  const showRatios = (step) => {
    title.textContent = t("compression", {
      ratio: runs.map((run) => ratioOf(run, step)).join(", "),
    });
  };
  const measure = () => {
    showRatios(0);
    moveCursors = compressionCurves(plot, runs, t, go);
  };
  const draw = (step) => {
    showRatios(step);
    moveCursors(step);
  };
  return { node: panel("compression", title, plot), draw, measure };
}

function wordsPart(found, { t, go, emit }) {
  const jump =
    found.step > 0 &&
    el(
      "button",
      { type: "button", class: "interactive", onclick: () => go(found.step) },
      t("jump", found),
    );
  return { node: tokenWordsPanel(found, t, jump, closeWordsButton(t, emit)) };
}

// In a long run the early milestones fall on one spot of the bar, so each makes way for the last.
function spreadMilestones(ticks) {
  let before = -Infinity;
  for (const tick of ticks?.children ?? []) {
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

function leaderRow(run, { left, right, count }, rows, wins) {
  const tied = count === rows[0].count && rows[1]?.count === count;
  return el(
    "div",
    { class: wins ? "leader winner" : "leader", title: `(${left}, ${right})` },
    el("span", { class: "mark" }, wins ? "✓" : ""),
    pairChips(run.labels, left, right),
    el(
      "div",
      { class: "meter" },
      el("div", { style: { width: `${(100 * count) / rows[0].count}%` } }),
    ),
    el("span", { class: "count" }, tied ? "= " : "", formatted(count)),
  );
}

function verdictOn([winner, runnerUp], t) {
  if (!runnerUp) return t("only");
  if (winner.count === runnerUp.count)
    return t("tie", { left: `${winner.left}`, right: `${winner.right}` });
  return t("wins", { margin: winner.count - runnerUp.count });
}

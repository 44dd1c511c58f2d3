// uses: room corpus_lines map_camera map_labels map_gestures map_pen map_plot map_panels map_neighbours
// Words as labelled dots, over one frame or many. parts.py builds the record.

function mount(stage, record, { t, emit, memory }) {
  const { words, frames, captions, counts } = record;
  // Choosing another word keeps the zoom; another map starts afresh.
  const identity = record.identity ?? `${frames.shape} ${frames.subarray(-12)}`;
  if (memory.identity !== identity) Object.assign(memory, { identity, view: {} });
  const plot = new Plot(record, new Camera(frames.shape[2] === 3, memory.view));
  const dotOf = new Map(words.map((word, dot) => [word, dot]));
  const lastStep = frames.shape[0] - 1;
  let rankings = record.rankings ?? [];
  let step = lastStep;

  // Without Python, a word can be chosen only if the record's table has its neighbours.
  const canChoose = (word) =>
    Boolean(emit || (record.table && dotOf.has(word) && record.table.words.includes(word)));
  function choose(word) {
    if (emit) return emit("word", word);
    if (!canChoose(word)) return;
    rankings =
      word === record.rankings[0]?.word ? record.rankings : [rankingFrom(record.table, word)];
    lists.show(rankings);
    light();
    plot.paint();
  }

  // With two lists, the first half of the steps follows A's and the second B's.
  function light() {
    const ranking = rankings.at(2 * step < lastStep ? 0 : -1);
    const dots = (entries) =>
      entries.map(({ word, dot }) => dotOf.get(dot ?? word)).filter((dot) => dot >= 0);
    plot.lit = record.lit ?? (ranking ? dots([ranking]) : []);
    plot.links = ranking && !record.lit && plot.lit.length ? dots(ranking.rows) : [];
  }

  const lists = new NeighbourLists(record, { t, choose, canChoose, memory });
  const curves = (record.curves ?? []).map((curve) => curvePanel(curve, record.times.at(-1), t));
  const caption = el("span", { class: "caption" });
  const say = () =>
    (caption.textContent = captions[step].map(([name, params]) => t(name, params)).join(" "));
  const kinds = [
    "word-map",
    lastStep > 0 && "stepped",
    rankings.length > 1 && "two-runs",
    !(emit || record.table) && "fixed",
  ];
  stage.append(
    el(
      "div",
      { class: kinds.filter(Boolean).join(" "), style: { "--room": `${roomFor(stage)}px` } },
      el(
        "div",
        { class: "picture" },
        plot.node,
        el("div", { class: "key" }, colourKey(record, t)),
        caption,
      ),
      curves.length > 0 &&
        el(
          "div",
          { class: "side" },
          curves.map(([panel]) => panel),
        ),
      lists.nodes,
    ),
  );
  lists.show(rankings);
  say();
  // Fixed in pixels: the labels are placed for this size, whatever the caption says later.
  caption.style.minHeight = `${caption.offsetHeight}px`;
  Object.assign(plot.node.style, { height: `${plot.node.offsetHeight}px`, flex: "none" });

  const chooseDot = (dot) => dot !== record.target && choose(words[dot]);
  plot.fit(chooseDot, (dot) =>
    counts?.[dot] ? t("count", { word: visible(words[dot]), count: counts[dot] }) : words[dot],
  );
  const isolate =
    emit &&
    record.lasso &&
    ((dots) =>
      emit(
        "lasso",
        dots.map((dot) => words[dot]),
      ));
  addGestures(plot, { t, choose: chooseDot, isolate });
  document.fonts.ready.then(() => {
    plot.labels.widths.clear();
    if (plot.moment !== null && plot.lit.length) plot.camera.reveal(...plot.places[plot.lit[0]]);
    plot.paint();
  });
  return (to) => {
    step = to;
    light();
    plot.goTo(step);
    say();
    for (const [, moveTo] of curves) moveTo(record.times[step]);
  };
}

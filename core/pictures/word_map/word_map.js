// uses: room map_camera map_labels map_gestures map_pen map_plot map_panels
// Words as labelled dots, over one frame or many. The record is built in figures/word_map.py.

function mount(stage, record, { t, emit, memory }) {
  const { words, frames, captions } = record;
  // Choosing another word keeps the zoom; another map starts afresh.
  const identity = `${frames.shape} ${frames.subarray(-12)}`;
  if (memory.identity !== identity) Object.assign(memory, { identity, camera: new Camera(frames.shape[2] === 3) });

  const plot = new Plot(record, memory.camera);
  const onWord = (word) => emit("word", word);
  const choose = (dot) => dot in words && dot !== record.target && onWord(words[dot]);
  const curves = (record.curves ?? []).map((curve) => curvePanel(curve, record.times.at(-1)));
  const panels = [record.ranking && rankingPanel(record.ranking, t, onWord), ...curves.map(([panel]) => panel)].filter(Boolean);
  const caption = el("span", { class: "caption" });
  stage.append(
    el("div", { class: frames.shape[0] > 1 ? "word-map stepped" : "word-map", style: { "--room": `${roomFor(stage)}px` } },
      el("div", { class: "picture" }, plot.node, el("div", { class: "key" }, colourKey(record, t)), caption),
      panels.length > 0 && el("div", { class: "side" }, panels)));

  caption.textContent = captions.at(-1);
  // Pinned in pixels: the labels are placed for this size, and a saved image has no viewport.
  stage.firstChild.style.height = `${stage.firstChild.offsetHeight}px`;
  plot.fit(choose, (dot) => (record.counts ? t("count", { word: visible(words[dot]), count: record.counts[dot] }) : words[dot]));
  addGestures(plot, { t, choose, isolate: record.rows && ((dots) => emit("lasso", dots)) });
  document.fonts.ready.then(() => {
    plot.labels.widths.clear();
    if (plot.moment !== null && plot.focus !== undefined) plot.camera.reveal(...plot.places[plot.focus]);
    plot.paint();
  });
  return (step) => {
    plot.goTo(step);
    caption.textContent = captions[step];
    for (const [, moveTo] of curves) moveTo(record.times[step]);
  };
}

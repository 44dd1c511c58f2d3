// One sentence at each stage of the trail. The grid has a column for each character, so a word,
// its tokens, its vector and its probability stand under one another.

const STAGES = ["text", "merges", "embeddings", "language_model", "search"];
const STAGE_COLOURS = ["--muted", "--blue", "--green", "--orange", "--pink"];
const SCALES = [1.1, 1, 0.9, 0.82];

function mount(stage, record, tools) {
  // The whole sentence in smaller type if that fits, or else as many words as do.
  const all = record.words.length;
  const attempts = [...SCALES.map((scale) => [all, scale]), ...record.words.map((_, i) => [all - i, 0.9])];
  for (const [count, scale] of attempts) {
    const grid = trail(record, count, tools);
    grid.style.setProperty("--scale", scale);
    stage.replaceChildren(grid);
    if (grid.scrollWidth <= grid.clientWidth) break;
  }
  return () => {};
}

function trail(record, count, tools) {
  const words = record.words.slice(0, count);
  const end = record.spans[count - 1].end;
  const cell = (span, kind, ...children) =>
    el("div", { class: `cell ${kind}`, style: { gridColumn: `${span.start + 2} / ${Math.min(span.end, end) + 2}` } }, children);
  const byWord = (kind, items, draw) =>
    items && words.map((word, i) => cell(record.spans[i], kind, draw(items[i], word)));
  const { t } = tools;
  const rows = [
    [byWord("word", words, (word) => word), count < record.words.length && el("div", { class: "more" }, "…")],
    record.tokens && tokenGroups(record.tokens, end).map((group) => cell(group[0].span, "token", group.map(tokenChip))),
    byWord("vector", record.meanings, (meaning, word) => vector(meaning, word, record.close, t)),
    byWord("chance", record.predictions, (prediction) => chance(prediction, t)),
    record.continuations && continuations(record.continuations, t),
  ];
  const counts = { merges: record.merges, embeddings: record.dimensions };
  const style = { "--characters": end };
  return el("div", { class: "trail", style }, STAGES.map((name, index) =>
    el("section", { class: name, style: { "--stage": `var(${STAGE_COLOURS[index]})` } },
      signpost(name, index + 1, t(`${name}_note`, { count: counts[name] }), record.links[name], tools),
      rows[index] ?? el("div", { class: "awaited" }))));
}

function signpost(name, number, note, href, { t, emit }) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault(); // a full page load would start a new visit, without the corpus
    if (href) emit("open", name);
    else document.querySelector(".st-key-corpus")?.scrollIntoView({ block: "start" });
  };
  return el("a", { class: "signpost", href: href ?? "#corpus", onclick },
    el("span", { class: "marker" }, number),
    el("strong", {}, t(name), el("span", { class: "arrow", "aria-hidden": "true" }, href ? "→" : "↓")),
    el("span", { class: "note" }, note));
}

// An end-of-word symbol on its own covers no character, so it shares the cell before it.
function tokenGroups(tokens, end) {
  const groups = [];
  for (const token of tokens) {
    if (token.span.start === token.span.end) groups.at(-1).push(token);
    else if (token.span.start < end) groups.push([token]);
    else break;
  }
  return groups;
}

function tokenChip(token) {
  return el("div", {}, chip(token.label), el("small", { class: "id" }, String(token.id)));
}

function vector(meaning, word, close, t) {
  if (!meaning) return /[\p{L}\p{N}]/u.test(word) && el("small", { class: "muted" }, t("rare"));
  const values = [...meaning.vector];
  const reach = Math.max(...values.map(Math.abs)); // a cosine sees only the direction
  const bars = values.map((value, i) => {
    const height = Math.max(0.03, Math.abs(value) / reach);
    return svg("rect", { class: value < 0 ? "minus" : "plus", x: i + 0.1, width: 0.8, y: value < 0 ? 0 : -height, height });
  });
  const numbers = svg("title", {}, values.map((value) => value.toFixed(2)).join("  "));
  const isClose = meaning.cosine >= close;
  const title = t(isClose ? "cosine" : "far", { cosine: meaning.cosine.toFixed(2) });
  return [
    svg("svg", { viewBox: `0 -1 ${values.length} 2`, preserveAspectRatio: "none" }, numbers, bars),
    el("span", { class: isClose ? "close" : "far", title }, isClose ? `≈ ${meaning.nearest}` : `${meaning.nearest}?`),
  ];
}

function chance({ probability, likeliest }, t) {
  if (probability === null) return el("small", { class: "muted" }, t("unknown"));
  const percent = 100 * probability;
  const text = percent < 0.1 ? "<0.1%" : percent > 99 ? ">99%" : `${percent.toFixed(percent < 1 ? 1 : 0)}%`;
  const title = t("likeliest", { word: likeliest });
  return [el("div", { class: "gauge", title }, el("i", { style: { width: `${percent}%` } })), el("span", { title }, text)];
}

function continuations(record, t) {
  return el("div", { class: "written" }, ["searched", "sampled"].map((way) => [
    el("small", { class: "muted" }, t(way)),
    el("p", {}, record.prompt, record[way].match(/^ ?/)[0], el("mark", {}, record[way].trimStart())),
  ]));
}

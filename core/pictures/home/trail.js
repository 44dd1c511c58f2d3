// One sentence at each stage of the trail. The grid has a column for each character, so a word,
// its tokens, its vector and its probability stand under one another. A long sentence wraps.

const STAGES = ["text", "merges", "embeddings", "language_model", "search"];
const STAGE_COLOURS = ["--muted", "--blue", "--green", "--orange", "--pink"];
const LARGEST_SCALE = 1.1;
const SMALLEST_SCALE = 0.78;

function mount(stage, record, tools) {
  const { t } = tools;
  const rows = stageCells(record, t);
  const sections = STAGES.map((name, index) =>
    el(
      "section",
      { class: name, style: { "--stage": `var(${STAGE_COLOURS[index]})` } },
      signpost(name, index + 1, record, tools),
      el("div", { class: "lines" }),
    ),
  );
  const trail = el("div", { class: "trail" }, sections);
  stage.replaceChildren(trail);

  const bodies = sections.map((section) => section.lastChild);
  const widths = columnWidths(trail, rows.flat().filter(Boolean));
  const room = bodies[0].clientWidth;
  const scale = Math.min(LARGEST_SCALE, Math.max(SMALLEST_SCALE, room / (sumOf(widths) + 1)));
  const lines = lineSpans(record, widths, room / scale);
  const stretch = lines.length === 1 ? Math.min(room / scale / (sumOf(widths) + 1), 2) : 1;
  rows.forEach((cells, index) => {
    const drawn = cells && lines.map((span) => lineOf(cells, span, widths, stretch, scale));
    fill(bodies[index], {}, [drawn ?? el("div", { class: "awaited" })]);
  });
  const written = record.continuations && continuations(record.continuations, t);
  bodies.at(-1).append(written ?? el("div", { class: "awaited" }));
  return () => {};
}

const sumOf = (numbers) => numbers.reduce((total, number) => total + number, 0);

// For each of the first four stages, its cells as {span, node}; undefined until it is ready.
function stageCells({ words, tokens, meanings, predictions }, t) {
  const cell = (span, kind, content) => ({
    span,
    node: el("div", { class: `cell ${kind}` }, content),
  });
  const byWord = (kind, items, draw) =>
    items && words.map(({ span, text }, i) => cell(span, kind, draw(items[i], text)));
  const token = ({ label, id }) =>
    el(
      "div",
      {},
      chip(label, { title: label.endsWith("</w>") && t("word_end") }),
      el("small", { class: "id" }, String(id)),
    );
  return [
    byWord("word", words, (_, text) => text),
    tokens && tokenGroups(tokens).map((group) => cell(group[0].span, "token", group.map(token))),
    byWord("vector", meanings, (meaning, text) => vector(meaning, text, t)),
    byWord("chance", predictions, (prediction) => chance(prediction, t)),
  ];
}

// Lays every cell out on one endless line, and reads off what each character's column needs.
function columnWidths(parent, cells) {
  const columns = Math.max(...cells.map(({ span }) => span.end));
  const style = { gridTemplateColumns: `repeat(${columns}, max-content)`, position: "absolute" };
  const ruler = el(
    "div",
    { class: "line", style },
    cells.map((cell) => placed(cell, 0, columns)),
  );
  parent.append(ruler);
  const widths = getComputedStyle(ruler).gridTemplateColumns.split(" ").map(Number.parseFloat);
  ruler.remove();
  return widths;
}

// Each line ends after the last word that fits, if possible where a token ends too.
function lineSpans({ words, tokens }, widths, room) {
  const wordEnds = [...words.slice(0, -1).map(({ span }) => span.end), widths.length];
  const cutsToken = (end) => tokens?.some(({ span }) => span.start < end && end < span.end);
  const lines = [];
  for (let start = 0; start < widths.length; start = lines.at(-1).end) {
    const later = wordEnds.filter((end) => end > start);
    const fitting = later.filter((end) => sumOf(widths.slice(start, end)) <= room);
    const end = fitting.findLast((end) => !cutsToken(end)) ?? fitting.at(-1) ?? later[0];
    lines.push({ start, end });
  }
  return lines;
}

function lineOf(cells, { start, end }, widths, stretch, zoom) {
  const columns = widths.slice(start, end).map((width) => `${width * stretch}px`);
  const within = cells.filter(({ span }) => start <= span.start && span.start < end);
  const style = { gridTemplateColumns: columns.join(" "), zoom };
  return el(
    "div",
    { class: "line", style },
    within.map((cell) => placed(cell, start, end)),
  );
}

function placed({ span, node }, start, end) {
  node.style.gridColumn = `${span.start - start + 1} / ${Math.min(span.end, end) - start + 1}`;
  return node;
}

function signpost(name, number, { links, sizes, failed }, { t, emit }) {
  const href = links[name];
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault(); // a full page load would have to bring the corpus back
    if (href) emit("open", name);
    else document.querySelector(".st-key-corpus")?.scrollIntoView({ block: "start" });
  };
  const count = sizes[name];
  const arrow = el("span", { class: "arrow interactive", "aria-hidden": "true" }, href ? "→" : "↓");
  return el(
    emit ? "a" : "div",
    { class: "signpost", ...(emit && { href: href ?? "#corpus", onclick }) },
    el("span", { class: "marker" }, number),
    el("strong", {}, t(name), emit && arrow),
    el(
      "span",
      { class: "note" },
      count === undefined ? t(failed ? "failed" : "awaited") : t(`${name}_note`, { count }),
    ),
  );
}

// A token that begins no character shares the cell before it.
function tokenGroups(tokens) {
  const groups = [];
  for (const token of tokens) {
    if (token.span.start === token.span.end) groups.at(-1).push(token);
    else groups.push([token]);
  }
  return groups;
}

function vector(meaning, word, t) {
  if (!meaning) return /[\p{L}\p{N}]/u.test(word) && el("small", { class: "muted" }, t("rare"));
  const values = [...meaning.vector];
  const reach = Math.max(...values.map(Math.abs)); // a cosine sees only the direction
  const bars = (kind, sign) => {
    const bar = (value, i) => (sign * value > 0 ? `M${i} 0v${-value / reach}h1V0z` : "");
    return svg("path", { class: kind, d: values.map(bar).join("") });
  };
  const numbers = svg("title", {}, values.map((value) => value.toFixed(2)).join("  "));
  const { is_rare: isRare, nearest } = meaning;
  const title = t(isRare ? "far" : "cosine", { cosine: meaning.cosine.toFixed(2) });
  const box = { viewBox: `0 -1 ${values.length} 2`, preserveAspectRatio: "none" };
  return [
    svg("svg", box, numbers, bars("plus", 1), bars("minus", -1)),
    el("span", { class: isRare ? "far" : "close", title }, isRare ? `${nearest}?` : `≈ ${nearest}`),
  ];
}

function chance({ probability, likeliest }, t) {
  if (probability === null) return el("small", { class: "muted" }, t("unknown"));
  const percent = 100 * probability;
  const text =
    percent < 0.1 ? "<0.1%" : percent > 99 ? ">99%" : `${percent.toFixed(percent < 1 ? 1 : 0)}%`;
  const title = t("likeliest", { word: likeliest });
  return [
    el("div", { class: "gauge", title }, el("i", { style: { width: `${percent}%` } })),
    el("span", { title }, text),
  ];
}

function continuations(record, t) {
  return el(
    "div",
    { class: "written" },
    ["searched", "sampled"].map((way) => [
      el("small", { class: "muted" }, t(way)),
      el(
        "p",
        {},
        record.prompt,
        record[way].match(/^ ?/)[0],
        el("mark", {}, record[way].trimStart()),
      ),
    ]),
  );
}

// BPE's tokens, pairs and texts, as the Merges and Encoding views draw them.

// A chip in which bytes that are not a whole character stand as small hex digits.
function tokenChip(label, options) {
  const node = chip(label, options);
  const parts = label.includes("<") ? node.firstChild.textContent.split(/<([0-9A-F]{2})>/) : [];
  if (parts.length > 1) {
    node.firstChild.replaceWith(
      ...parts.map((part, i) => (i % 2 ? el("code", {}, part) : part)).filter(Boolean),
    );
  }
  node.classList.toggle("bare-end", label === "</w>");
  return node;
}

const TOKEN_MARKS = {
  word_end: /<\/w>$/,
  space: /␣/,
  line_end: /↵/,
  byte: /<[0-9A-F]{2}>/,
  continues: /^##\p{L}/u,
};

// Explains each mark in these labels. `isLost`: our own tokenizer met an unknown character.
function marksNote(labels, t, isLost = false) {
  const used = Object.keys(TOKEN_MARKS).filter((name) =>
    labels.some((label) => TOKEN_MARKS[name].test(label)),
  );
  const names = isLost ? ["lost", ...used] : used;
  return el(
    "span",
    { class: "marks" },
    names.map((name) => el("span", { class: name }, t(name), " ")),
  );
}

// The marks of a text that is drawn at every step of its encoding.
function textMarks(records, t) {
  const labels = records.flatMap((one) => one.spans.map(([, , token]) => one.labels[token]));
  return marksNote(labels, t, labels.includes("<unk>"));
}

// A long piece wraps like running text instead of as a block.
function pieceOf(children, attributes) {
  const piece = el("span", { class: "piece", ...attributes }, children);
  piece.classList.toggle("long", piece.querySelectorAll(".chip").length > 14);
  return piece;
}

function pairChips(labels, left, right) {
  return el(
    "span",
    { class: "pair" },
    tokenChip(labels[left]),
    el("i", {}, "+"),
    tokenChip(labels[right]),
  );
}

function panel(name, title, ...children) {
  return el("section", { class: `panel ${name}` }, title && el("h3", {}, title), children);
}

// The tokens that exist at a step, out of all that the record says ever do.
function spansAt(record, step) {
  return record.spans
    .filter(([, , , born, dies]) => born <= step && step < dies)
    .map(([start, stop, token, born]) => ({ start, stop, token, born }));
}

// Splits spans into runs, starting a new one wherever `begins(span)`.
function runsOf(spans, begins) {
  const runs = [];
  for (const span of spans) {
    if (begins(span) || !runs.length) runs.push([]);
    runs.at(-1).push(span);
  }
  return runs;
}

function piecesAt(record, step) {
  const starts = new Set(record.pieceStarts);
  return runsOf(spansAt(record, step), (span) => starts.has(span.start));
}

// Draws each span. Tokens that share a character are bracketed under it, as is an unknown one.
function underCharacters(record, spans, draw) {
  return runsOf(spans, (span) => record.characters[span.start] !== "").map((run) => {
    if (run.length === 1 && record.labels[run[0].token] !== "<unk>") return draw(run[0]);
    const characters = record.characters.slice(run[0].start, run.at(-1).stop).join("");
    return el(
      "span",
      { class: "character" },
      el("b", {}, visible(characters)),
      el("span", {}, run.map(draw)),
    );
  });
}

// Sets --height to what the window leaves below the stage's top, less `below` pixels.
function fillWindow(stage, below) {
  let top = stage.getBoundingClientRect().top;
  for (let node = stage.getRootNode().host; node; node = node.parentElement) top += node.scrollTop;
  stage.style.setProperty(
    "--height",
    `${Math.max(380, Math.min(innerHeight - top - below, 720))}px`,
  );
}

// Takes the largest of these font sizes at which the box needs no scrolling.
function shrinkToFit(box, sizes) {
  for (const size of sizes) {
    box.style.fontSize = `${size}em`;
    if (box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1) return;
  }
}

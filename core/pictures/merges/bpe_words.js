// The commonest words with their counts, in which a pair can be lit.

// Each row is [tokens, count].
function wordsPanel(record, table, t) {
  const words = table.map(([tokens]) => tokens);
  const chips = words.map((word) => word.map((token) => tokenChip(record.labels[token])));
  const rows = chips.map((word, i) =>
    el(
      "span",
      { class: "word" },
      el("span", { class: "piece" }, word),
      el("span", { class: "muted" }, `×${formatted(table[i][1])}`),
    ),
  );
  const box = el("div", { class: "pieces" }, rows);
  const others = record.distinct - words.length;
  const more = others > 0 && el("span", {}, t("more_words", { count: others }));
  const light = ([left, right] = []) => {
    for (const [row, word] of words.entries()) {
      for (const [at, token] of word.entries()) {
        const inPair =
          (token === left && word[at + 1] === right) || (token === right && word[at - 1] === left);
        chips[row][at].classList.toggle("lit", inPair);
      }
    }
  };
  const fit = () => shrinkToFit(box, [2.2, 1.7, 1.4, 1.2, 1.05, 0.9, 0.8]);
  const labels = words.flat().map((token) => record.labels[token]);
  const note = el("p", { class: "note" }, marksNote(labels, t));
  return { node: panel("words", [t("words"), more], box, note), light, fit };
}

function pairButton(record, pair, words, onclick, ...children) {
  const [point, leave] = [() => words.light(pair), () => words.light()];
  const events = {
    onclick,
    onpointermove: point,
    onfocus: point,
    onpointerleave: leave,
    onblur: leave,
  };
  return el(
    "button",
    { type: "button", class: "option", ...events },
    pairChips(record.labels, pair[0], pair[1]),
    children,
  );
}

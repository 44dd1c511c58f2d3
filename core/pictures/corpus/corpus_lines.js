// Lines of the corpus with their matches marked. A line is a list of [text, mark] spans, as
// `Concordance.lines` returns it: 0 is plain, 1 the match and 2 a context word.

function corpusLines(lines) {
  const span = ([text, mark]) =>
    mark ? el("mark", { class: mark === 1 ? "match" : "context" }, text) : text;
  const items = lines.map((line) => el("li", { dir: "auto" }, line.map(span)));
  return el("ul", { class: "corpus-lines" }, items);
}

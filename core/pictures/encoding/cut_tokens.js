// What both comparisons draw: a tokenizer's name, and a token from compare.py.

function tokenizerName(row, index, t) {
  return el(
    "div",
    { class: "name" },
    el("b", {}, row.name ?? t(`name${index}`)),
    el("small", { class: "muted" }, t("vocabulary", row)),
  );
}

function cutChip([label, id, kind], t) {
  const node = tokenChip(label, { title: t(id === null ? "no_id" : "id", { id }) });
  node.classList.add(kind);
  return node;
}

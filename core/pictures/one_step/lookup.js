// uses: matrix
// one-hot × W: every row is multiplied by 0 but one, so the product is that row.

function mount(stage, record, { t, go }) {
  const { words: names, matrix, oneHot } = record;
  const [count, dim] = matrix.shape;
  const pitch = Math.min(34, 300 / count);
  const y = (word) => 200 + (word - (count - 1) / 2) * pitch;
  const width = dim > 4 ? 44 : 56;
  const stacked = stage.clientWidth <= 760; // as in lookup.css; a vector then needs little height
  const [line, height] = stacked ? [120, 150] : [200, 356];
  const title = (x, name, shape) => [
    words(x, 8, t(name), "middle heading"),
    words(x, 30, shape, "middle strong"),
  ];

  function left(chosen) {
    const step = Math.min(44, 330 / count);
    const x = (360 - count * step) / 2;
    const labels = names.map((name, word) =>
      svg(
        "g",
        {
          transform: `translate(${x + (word + 0.45) * step} ${line - 24}) rotate(-60)`,
          onclick: () => go(word),
          class: "pick",
        },
        fitted(0, 0, name, 90, word === chosen ? "strong" : "heading"),
      ),
    );
    return picture(
      400,
      height,
      title(180, "oneHot", `(1 × ${count})`),
      labels,
      cells(slice(oneHot, chosen), x, line, {
        width: step,
        height: 34,
        show: String,
        full: 1,
        state: "lit",
      }),
      words(382, line, "×", "middle sign"),
    );
  }

  function centre(chosen) {
    const rows = names.map((name, word) =>
      svg(
        "g",
        { class: word === chosen ? "pick" : "pick dim", onclick: () => go(word) },
        fitted(72, y(word), name, 72, word === chosen ? "end strong" : "end"),
        words(112, y(word), `${slice(oneHot, chosen)[word]} ×`, "end strong"),
        cells(slice(matrix, word), 120, y(word), {
          width,
          height: pitch,
          state: word === chosen ? "lit" : "",
        }),
      ),
    );
    return picture(400, 356, title(120 + (dim * width) / 2, "matrix", `(${count} × ${dim})`), rows);
  }

  function right(chosen) {
    const x = 50 + (dim * width) / 2;
    return picture(
      stacked ? 400 : 330,
      height,
      title(x, "vector", `(1 × ${dim})`),
      words(16, line, "=", "middle sign"),
      words(x, line - 36, names[chosen], "middle strong"),
      cells(slice(matrix, chosen), 50, line, { width, height: 34, state: "lit" }),
    );
  }

  return (chosen) =>
    redraw(
      stage,
      el(
        "section",
        { class: "panel" },
        el("div", { class: "product" }, left(chosen), centre(chosen), right(chosen)),
        formula([
          "",
          `one_hot(${chosen}) @ W  =  W[${chosen}]  =  nn.Embedding(${count}, ${dim})(${chosen})`,
        ]),
      ),
      says(t("says", { row: chosen }), t("hint")),
    );
}

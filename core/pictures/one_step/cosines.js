// uses: matrix
// Two cosine heatmaps, one-hot and learned, and one pair of words as an angle.

const SIZE = { width: 400, height: 400, names: 62, top: 52, grid: 276 };
const ORIGIN = { x: 130, y: 170 };
const ARM = 112;

function mount(stage, record, { t, emit }) {
  const { words: names, pair, angle } = record;
  const count = names.length;
  const [across, down] = [(SIZE.width - SIZE.names) / count, SIZE.grid / count];

  function heatmap(cosines, vectors, show) {
    const weight = (word) => (pair.includes(word) ? "strong" : "heading");
    const squares = names.flatMap((_, row) =>
      [...slice(cosines, row)].map((cosine, column) => {
        const box = {
          x: SIZE.names + column * across,
          y: SIZE.top + row * down,
          width: across - 1,
          height: down - 1,
          rx: 2,
        };
        const chosen = row !== column && pair.includes(row) && pair.includes(column);
        const onclick = emit && row !== column && (() => emit("pair", [row, column]));
        return svg(
          "g",
          { class: chosen ? "square chosen" : "square", onclick },
          svg("title", {}, `${names[row]} · ${names[column]}: ${decimal(cosine)}`),
          svg("rect", { ...box, fill: tint(cosine, 1, 75) }),
          // Only the chosen pair has room for its number. A minus sign marks the orange squares.
          words(
            box.x + across / 2,
            box.y + down / 2,
            chosen
              ? decimal(cosine, cosine === 0 ? 0 : 2).replace("0.", ".")
              : cosine < -0.05
                ? "−"
                : "",
          ),
        );
      }),
    );
    const columns = names.map((name, word) =>
      svg(
        "g",
        {
          transform: `translate(${SIZE.names + (word + 0.4) * across} ${SIZE.top - 7}) rotate(-50)`,
        },
        fitted(0, 0, name, 58, weight(word), 14),
      ),
    );
    const rows = names.map((name, word) =>
      fitted(SIZE.names - 6, SIZE.top + (word + 0.5) * down, name, 60, `end ${weight(word)}`, 14),
    );
    const width = (SIZE.width - SIZE.names) / vectors.shape[1];
    const numbers = pair.map((word, line) => {
      const y = SIZE.top + SIZE.grid + 28 + 28 * line;
      return [
        fitted(SIZE.names - 6, y, names[word], 60, "end strong"),
        cells(slice(vectors, word), SIZE.names, y, { width, height: 27, show }),
      ];
    });
    return picture(SIZE.width, SIZE.height, columns, rows, squares, numbers);
  }

  function arms(frame) {
    const tip = (degrees, length) => {
      const radians = (degrees * Math.PI) / 180;
      return [ORIGIN.x + length * Math.cos(radians), ORIGIN.y - length * Math.sin(radians)];
    };
    const arm = (degrees, length, kind) =>
      svg(
        "g",
        {
          class: `arm ${kind}`,
          transform: `translate(${ORIGIN.x} ${ORIGIN.y}) rotate(${-degrees})`,
        },
        svg("line", { x2: length - 8 }),
        svg("path", { d: `M${length} 0l-12 -5.5v11z` }),
      );
    const [degrees, a, b] = [
      angle.degrees[frame],
      angle.first_length[frame],
      angle.second_length[frame],
    ];
    const scale = ARM / Math.max(a, b);
    const [x, y] = tip(degrees, ARM + 4);
    return picture(
      260,
      206,
      svg("path", {
        class: "wedge",
        d: `M${ORIGIN.x} ${ORIGIN.y}h56A56 56 0 0 0 ${tip(degrees, 56)}z`,
      }),
      arm(90, ARM, "ghost"),
      words(ORIGIN.x, 14, t("ghost"), "middle heading"),
      arm(0, a * scale, "first"),
      arm(degrees, b * scale, "second"),
      fitted(ORIGIN.x + ARM, ORIGIN.y + 20, `a: ${names[pair[0]]}`, 110, "end strong"),
      fitted(Math.max(45, Math.min(x, 215)), y - 18, `b: ${names[pair[1]]}`, 90, "middle strong"),
      words(ORIGIN.x - 8, ORIGIN.y + 20, `θ = ${decimal(degrees, 0)}°`, "end strong"),
    );
  }

  const fraction = (over, under) =>
    el("span", { class: "fraction" }, el("span", {}, over), el("span", {}, under));
  const panel = (title, ...body) => el("section", { class: "panel" }, el("h3", {}, title), body);
  const oneHot = panel(
    t("oneHot", { count }),
    heatmap(record.oneHotCosines, record.one_hot, String),
  );

  return (frame) => {
    const vectors = slice(record.vectors, frame);
    const lengths = `${decimal(angle.first_length[frame])} × ${decimal(angle.second_length[frame])}`;
    redraw(
      stage,
      el(
        "div",
        { class: "sides" },
        oneHot,
        panel(
          t("learned", { count: vectors.shape[1] }),
          heatmap(slice(record.cosines, frame), vectors, decimal),
        ),
        panel(
          t("angle"),
          arms(frame),
          el("div", { class: "sum muted" }, "cos θ =", fraction("a · b", "|a| × |b|")),
          el(
            "div",
            { class: "sum" },
            "=",
            fraction(decimal(angle.dot[frame]), lengths),
            "=",
            el("b", {}, decimal(angle.cosine[frame])),
          ),
          el(
            "p",
            { class: "nearest" },
            t("nearest", { word: names[pair[0]], other: names[record.nearest[frame]] }),
          ),
        ),
      ),
      says(
        t("says", { steps: frame * record.steps_per_frame, loss: decimal(record.losses[frame]) }),
        emit && t("hint"),
      ),
    );
  };
}

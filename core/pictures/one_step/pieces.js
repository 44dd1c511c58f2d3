// uses: matrix
// fastText: a word's n-grams as a staircase, their rows, their sum and their one gradient.

// A phone has room for one column of numbers, so there the gradient takes the rows' place.
const WIDE = { vectors: 290, gradients: 500, width: 680, cell: 54 };
const NARROW = { vectors: 190, gradients: 190, width: 340, cell: 48 };

function mount(stage, record, { t, go, emit }) {
  const { phases, pieces } = record;
  const COLUMN = stage.clientWidth < 520 ? NARROW : WIDE;
  const letter = Math.min(32, (COLUMN.vectors - 20) / [...pieces.at(-1)[0]].length);
  const pitch = Math.max(20, Math.min(34, 200 / pieces.length));
  const y = (row) => 26 + (row + 0.5) * pitch;
  const bottom = y(pieces.length - 0.5) + 28;
  const span = COLUMN.cell * record.hidden.length;

  function stair([piece, start], row) {
    const letters = [...piece];
    const x = 4 + start * letter;
    return svg(
      "g",
      { class: "stair", style: { "--hue": hue(piece) } },
      svg("path", {
        class: "guide",
        d: `M${x + letters.length * letter + 6} ${y(row)}H${COLUMN.vectors - 6}`,
      }),
      svg("rect", {
        x,
        y: y(row) - pitch / 2 + 1.5,
        width: letters.length * letter,
        height: pitch - 3,
        rx: 4,
      }),
      letters.map((each, i) =>
        svg(
          "text",
          {
            x: x + (i + 0.5) * letter,
            y: y(row),
            class: "middle",
            style: { fontSize: `${Math.min(20, pitch - 4, letter)}px` },
          },
          each,
        ),
      ),
    );
  }

  return (position) => {
    const look = (phase) => ({ class: position >= phases.indexOf(phase) ? "" : "later" });
    const beside = COLUMN === WIDE;
    const swapped = !beside && position >= phases.indexOf("gradient");
    const column = (values, x, state) =>
      pieces.map((_, row) =>
        cells(slice(values, row), x, y(row), {
          width: COLUMN.cell,
          height: pitch - 1,
          state,
          full: 3,
        }),
      );
    const table = picture(
      COLUMN.width,
      bottom + 20,
      pieces.map(stair),
      !swapped &&
        svg(
          "g",
          look("lookup"),
          words(COLUMN.vectors + span / 2, 10, t("row"), "middle heading"),
          column(record.vectors, COLUMN.vectors, ""),
        ),
      svg(
        "g",
        look("sum"),
        svg("path", { class: "wire", d: `M${COLUMN.vectors} ${bottom - 22}h${span}` }),
        words(COLUMN.vectors - 10, bottom, t("total"), "end strong"),
        cells(record.hidden, COLUMN.vectors, bottom, {
          width: COLUMN.cell,
          height: 32,
          state: "lit",
          full: 3,
        }),
      ),
      (beside || swapped) &&
        svg(
          "g",
          look("gradient"),
          words(COLUMN.gradients + span / 2, 10, t("gradient"), "middle heading"),
          beside &&
            pieces.map((_, row) =>
              wire(COLUMN.vectors + span, bottom, COLUMN.gradients, y(row), "back"),
            ),
          column(record.gradients, COLUMN.gradients, "lit"),
        ),
    );
    const relatives = record.relatives.map(([word, shared, change]) =>
      el(
        "div",
        { class: "relative" },
        el("b", {}, word),
        el("span", { class: "muted" }, `Δ ${change}`),
        el(
          "div",
          { class: "chips" },
          shared.map((piece) => chip(piece)),
        ),
      ),
    );
    const scrolled = stage.querySelector(".table")?.scrollTop ?? 0;
    redraw(
      stage,
      el(
        "div",
        { class: "top" },
        strip(record.strip, record.window, emit && ((place) => emit("word", place))),
        stepper(
          phases.map((name) => t(name)),
          position,
          go,
        ),
      ),
      el(
        "div",
        { class: "sides" },
        el(
          "section",
          { class: "panel main" },
          el("h3", {}, t("pieces", { count: pieces.length })),
          el("div", { class: "table" }, table),
          el("div", look("loss"), formula(record.loss)),
        ),
        el(
          "section",
          { class: "panel bpe" },
          el("h3", {}, t("bpe")),
          el(
            "div",
            { class: "chips" },
            record.tokens.map((token) => chip(token)),
          ),
          el("p", { class: "muted" }, t("bpeNote", { count: record.vocabulary })),
        ),
        el(
          "section",
          { class: "panel" },
          el("h3", {}, t("relatives")),
          el("div", look("share"), relatives.length ? relatives : t("alone")),
        ),
      ),
      says(t(`${phases[position]}.says`), emit && position === 0 && t("hint")),
    );
    stage.querySelector(".table").scrollTop = scrolled;
  };
}

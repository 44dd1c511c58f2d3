// uses: matrix task_outputs
// A task from top to bottom: tokens, their vectors, the head, the output and the loss.
// Without a reading it is an outline, with a sentence in place of each stage's numbers.
// A linear head has `sums`: a column of names before the tokens, and the bias and totals after them.

const BLANK_TOKENS = 7;
const BLANK_DIMENSIONS = 4;

function mount(stage, record, { t }) {
  const { reading, output, sums } = record;
  const count = reading?.tokens.length ?? BLANK_TOKENS;
  const isRead = (place) =>
    record.reads === "all" || place === (record.reads === "first" ? 0 : count - 1);
  const note = (text) => el("div", { class: "note muted" }, text);
  const whole = (...children) => el("div", { class: "whole" }, children);
  const small = (text) => el("small", { class: "muted" }, text);
  const largest = (values) => Math.max(1e-9, ...Array.from(values ?? [], Math.abs));
  const deepest = largest(reading?.vectors);

  function columns(draw, { names, bias, total } = {}) {
    const cell = (content) => sums && (content ?? el("span"));
    const tokens = Array.from({ length: count }, (_, place) => draw(place));
    return el("div", { class: "columns" }, cell(names), tokens, cell(bias), cell(total));
  }

  function token(place) {
    if (!reading) return el("div", { class: "blank" });
    const isUnknown = sums?.unknown[place];
    const id = isUnknown ? t("unknown") : String(reading.ids[place] ?? "\u00a0");
    return el(
      "div",
      { class: isUnknown ? "token unknown" : "token" },
      chip(reading.tokens[place]),
      small(id),
    );
  }

  // Three decimals fit a cell without their leading zero.
  const shortened = (value) =>
    deepest < 0.1 ? decimal(value, 3).replace("0.", ".") : decimal(value);

  function stack(values, kind, full, show = shortened) {
    const square = (value) =>
      el(
        "i",
        value ? { style: { background: tint(value, full) } } : { class: "muted" },
        value ? show(value) : "0",
      );
    return el("div", { class: `vector ${kind}` }, Array.from(values, square));
  }

  function vector(place) {
    const kind = isRead(place) ? "read" : "";
    if (reading) return stack(slice(reading.vectors, place), kind, deepest);
    const blanks = Array.from({ length: BLANK_DIMENSIONS }, () => el("i", { class: "blank" }));
    return el("div", { class: `vector ${kind}` }, blanks);
  }

  const nameList = (names) =>
    el(
      "div",
      { class: "vector names" },
      names.map((name) => el("i", { title: name }, name)),
    );

  function vectors() {
    if (reading?.width === 0) return note(t("counts"));
    const ends = sums && {
      names: nameList(sums.dimensions),
      total: stack(sums.vector, "total", deepest),
    };
    const arrows = columns((place) => el("span", { class: "arrow" }, isRead(place) && "▼"));
    return [
      (!reading || sums) && note(record.vectors),
      columns(vector, ends ?? {}),
      !sums && arrows,
    ];
  }

  function pushes() {
    const full = largest(sums.pushes);
    const column = (values, kind) => stack(values, `push ${kind}`, full, pushText);
    return columns((place) => column(slice(sums.pushes, place), ""), {
      names: nameList(sums.scores),
      bias: column(sums.bias, ""),
      total: column(sums.totals, "total"),
    });
  }

  function tag(place) {
    const colour = ENTITY_COLOURS[output.tags[place].slice(2)];
    const look = {
      class: colour ? "tag named" : "tag",
      style: colour && { "--hue": `var(${colour})` },
    };
    return el("span", { ...look, title: shareText(output.confidence[place]) }, output.tags[place]);
  }

  function answer() {
    if (!output) return whole(el("p", { class: "purpose" }, record.purpose));
    const drawn = OUTPUTS[output.kind](output, t);
    const pinned =
      record.pinned !== null && el("p", { class: "pinned" }, el("b", {}, "A"), " ", record.pinned);
    return [
      output.tags && columns(tag),
      whole(
        sums ? el("div", { class: "halves even" }, drawn, strongestPushes(sums, t)) : drawn,
        pinned,
      ),
    ];
  }

  function loss() {
    const [name, symbols] = record.loss;
    const supposed = ([given, value]) =>
      el("span", { class: "case" }, el("b", {}, decimal(value, value < 0.01 ? 4 : 2)), " ", given);
    const rule = el("span", {}, `${name}: `, el("span", { class: "maths" }, symbols));
    return whole(
      el("div", { class: "cases" }, rule, el("span", {}, (record.losses ?? []).map(supposed))),
    );
  }

  const heading = (name) => el("b", { class: "heading muted" }, t(name));
  const bodies = {
    tokens: [
      !reading && note(t("tokens.says")),
      columns(token, { bias: heading("bias"), total: heading("sum") }),
    ],
    vectors: vectors(),
    head: el("div", { class: "head" }, whole(record.head), sums && pushes()),
    output: answer(),
    loss: loss(),
  };
  const rows = record.stages.map((name, index) => {
    const isPart = name === "vectors" && reading?.width > reading?.vectors.shape[1];
    const part = isPart && t("shown", { count: reading.vectors.shape[1], width: reading.width });
    const header = el(
      "header",
      {},
      el("b", {}, t(name)),
      el("span", { class: "shape" }, record.shapes[index]),
      small(part),
    );
    return el(
      "section",
      { class: `row ${name}-row` },
      header,
      el("div", { class: "body" }, bodies[name]),
    );
  });
  const style = { "--count": count + (sums ? 3 : 0), "--room": `${stage.offsetWidth}px` };
  const kind = sums ? "linear" : "";
  stage.append(el("div", { class: `flow ${reading ? kind : "outline"}`, style }, rows));

  return (step) => {
    rows.forEach((row, index) => {
      row.classList.toggle("ahead", Boolean(reading) && index > step);
    });
  };
}

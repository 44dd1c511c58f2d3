// The table of the Look inside picture: a column for each token, and rows that depend on the stage.
// `view` holds the record, the checkpoint's numbers (`pass`), the stage, and the chosen token and head.

const MOST_SURPRISE = 14; // bits, at which a token's colour is full

// An array's number at these indices, or the slice below them.
function entry(array, ...indices) {
  let [start, size] = [0, array.length];
  indices.forEach((index, axis) => {
    size /= array.shape[axis];
    start += index * size;
  });
  return indices.length === array.shape.length
    ? array[start]
    : [...array.subarray(start, start + size)];
}

function signed(value) {
  const size = Math.abs(value);
  const digits = size.toFixed(size < 10 ? 2 : size < 100 ? 1 : 0);
  return value < 0 && Number(digits) ? `−${digits}` : digits;
}

function share(probability) {
  return `${(100 * probability).toFixed(probability < 0.0995 ? 1 : 0)}%`;
}

function tint(value, most) {
  const strength = Math.min(Math.abs(value) / (most || 1), 1);
  return {
    "--tint": value < 0 ? "var(--pink)" : "var(--blue)",
    "--strength": `${Math.round(55 * strength)}%`,
  };
}

function bare(label) {
  return visible(label.replace(/<\/w>$/, "") || label);
}

// Vectors as columns of numbers, on one scale of colour.
function vectorCells(vectors) {
  const most = Math.max(...vectors.flatMap((vector) => vector ?? []).map(Math.abs));
  const number = (value) =>
    el("span", { class: "tinted", style: tint(value, most) }, signed(value));
  return vectors.map((vector) => vector && el("div", { class: "vector" }, vector.map(number)));
}

function vectorRow({ record, t }, name, vectorOf) {
  const vectors = record.tokens.map((_, place) => vectorOf(place));
  return {
    name,
    note: t("part", { shown: vectors[0].length, size: record.width }),
    cells: vectorCells(vectors),
  };
}

function guessRow({ record, pass }, name, layers) {
  const cells = pass.guesses[layers].map((label, place) => {
    const isRight = label === record.tokens[place + 1];
    const probability = el(
      "small",
      {},
      share(entry(pass.guessProbs, layers, place)),
      isRight && " ✓",
    );
    return el(
      "div",
      { class: isRight ? "guess right" : "guess", title: label },
      el("span", {}, bare(label)),
      probability,
    );
  });
  return { name, cells };
}

function embeddingRows(view) {
  const { record, pass, t } = view;
  return [
    { name: t("id"), cells: record.ids.map(String) },
    vectorRow(view, t("row"), (place) => entry(pass.embeddings, place)),
  ];
}

function positionRows(view) {
  const { record, pass, t } = view;
  const places = { name: t("place"), cells: record.ids.map((_, place) => String(place)) };
  if (!record.dials) {
    return [
      places,
      vectorRow(view, t("placeVector"), (place) => entry(pass.changes, 0, place)),
      vectorRow(view, t("after"), (place) => entry(pass.states, 0, place)),
    ];
  }
  const dial = (degrees) =>
    el(
      "div",
      { class: "dial" },
      el("i", { style: { rotate: `${-degrees}deg` } }),
      el("small", {}, `${Math.round(degrees) % 360}°`),
    );
  return [
    places,
    ...record.dials.map(({ pair, degrees }) => ({
      name: t("pair", { pair }),
      cells: [...degrees].map(dial),
    })),
  ];
}

function attentionRows({ record, pass, stage, token, head, t }) {
  const of = (array, place) => entry(array, stage.layer, head, place);
  const [scores, weights] = [of(pass.scores, token), of(pass.attention, token)];
  const [query, ...keys] = vectorCells([
    of(pass.queries, token),
    ...scores.map((_, place) => of(pass.keys, place)),
  ]);
  const weighted = weights.map((weight, place) =>
    place > token ? null : of(pass.values, place).map((value) => weight * value),
  );
  const isOff = record.isOff[stage.layer][head];
  const [sum, ...values] = vectorCells([
    of(pass.mixed, token).map((value) => (isOff ? 0 : value)),
    ...weighted,
  ]);
  const note = t("part", { shown: pass.keys.shape[3], size: record.headSize });
  const masked = (score, place) =>
    place > token ? el("span", { class: "masked" }, "−∞") : signed(score);
  const most = Math.max(...weights);
  const bar = (weight, place) =>
    el(
      "div",
      { class: "weight" },
      place > token
        ? el("span", { class: "muted" }, "0")
        : [el("b", {}, share(weight)), el("i", { style: { height: `${(30 * weight) / most}px` } })],
    );
  return [
    { name: t("keys"), note, aside: [t("query"), query], cells: keys },
    { name: t("score", { size: record.headSize }), cells: scores.map(signed) },
    { name: t("mask"), cells: scores.map(masked) },
    { name: t("softmax"), cells: weights.map(bar) },
    { name: t("values"), aside: [t("sum"), sum], cells: values },
  ];
}

function feedForwardRows(view) {
  const { pass, stage, t } = view;
  const row = (name, array, state) =>
    vectorRow(view, t(name), (place) => entry(array, state, place).slice(0, 3));
  return [
    row("before", pass.states, stage.state - 1),
    row("change", pass.changes, stage.state),
    row("after", pass.states, stage.state),
    guessRow(view, t("guess"), stage.layer + 1),
  ];
}

function logitRows(view) {
  const { record, pass, t } = view;
  const guesses = pass.guesses.map((_, layer) =>
    guessRow(view, layer ? t("guessAfter", { layer }) : t("guessBefore"), layer),
  );
  const truth = record.tokens.map((_, place) =>
    el("div", { class: "guess" }, el("b", {}, bare(record.tokens[place + 1] ?? ""))),
  );
  return [...guesses, { name: t("truth"), cells: truth }];
}

const STAGE_ROWS = {
  embedding: embeddingRows,
  position: positionRows,
  attention: attentionRows,
  feedForward: feedForwardRows,
  logits: logitRows,
};

function tokenTable(view, choose) {
  const { record, checkpoint, token, stage, t } = view;
  const bits = (place) => (place ? entry(record.surprise, checkpoint, place - 1) : null);
  const button = (label, place) => {
    const heat = `${Math.round(80 * Math.min(bits(place) / MOST_SURPRISE, 1))}%`;
    const look = {
      class: "token",
      style: { "--strength": heat },
      title: label,
      "aria-pressed": String(place === token),
    };
    return el(
      "button",
      { type: "button", ...look, onclick: () => choose({ token: place }) },
      bare(label),
    );
  };
  const line = ({ name, note, aside, help, cells }) =>
    el(
      "tr",
      {},
      el(
        "th",
        { scope: "row", title: help },
        el(
          "div",
          {},
          aside && el("div", { class: "aside" }, el("b", {}, aside[0]), aside[1]),
          el("span", {}, name, note && el("small", {}, note)),
        ),
      ),
      cells.map((cell, place) => el("td", { class: place === token ? "chosen" : null }, cell)),
    );
  const top = [
    {
      name: el("span", { class: "interactive" }, `${t("click")} →`),
      cells: record.tokens.map(button),
    },
    {
      name: t("surprise"),
      help: t("surpriseHelp"),
      cells: record.tokens.map((_, place) => el("small", {}, bits(place)?.toFixed(1))),
    },
  ];
  return el(
    "table",
    { class: stage.kind },
    el("thead", {}, top.map(line)),
    el("tbody", {}, STAGE_ROWS[stage.kind](view).map(line)),
  );
}

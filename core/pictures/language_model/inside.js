// uses: room inside_table
// A sentence on its way through a transformer. Each step is one stage of the network.

const AROUND_TABLE = 150; // the stages, the caption and the second sentence

function mount(stage, record, { t, emit, go, memory }) {
  const stages = stagesOf(record);
  const sentence = JSON.stringify(record.tokens);
  if (memory.sentence !== sentence) Object.assign(memory, { sentence, token: record.focus });
  const [route, caption, table, twin, side] = [
    "route",
    "caption",
    "table",
    "twin panel",
    "side",
  ].map((name) => el("div", { class: name }));
  let step = 0;

  const choose = (change) => {
    Object.assign(memory, change);
    const focused = [...stage.querySelectorAll("button")].indexOf(
      stage.getRootNode().activeElement,
    );
    draw(step);
    stage.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  };
  // The chosen checkpoint is remembered by its step. With none, the picture follows the training.
  const checkpoint = () =>
    record.steps.includes(memory.trained)
      ? record.steps.indexOf(memory.trained)
      : record.steps.length - 1;
  const trained = el("span");
  const scrub = ({ target }) =>
    choose({ trained: target.value === target.max ? -1 : record.steps[target.valueAsNumber] });
  const slider = el("input", {
    type: "range",
    class: "interactive",
    min: 0,
    max: record.steps.length - 1,
    value: checkpoint(),
    oninput: scrub,
    onkeydown: (event) => event.stopPropagation(),
  });
  const training =
    record.steps[0] !== null &&
    el("label", { class: "training" }, trained, record.steps.length > 1 && slider);
  stage.append(
    el(
      "div",
      { class: "inside" },
      el("div", { class: "main" }, route, caption, table, twin),
      el("div", { class: "margin" }, training, side),
    ),
  );
  table.style.setProperty("--room", `${Math.max(roomFor(stage) - AROUND_TABLE, 290)}px`);

  function draw(next) {
    step = next;
    const head = Math.min(memory.head ?? 0, record.heads - 1);
    const view = {
      record,
      t,
      step,
      head,
      stage: stages[step],
      token: memory.token,
      checkpoint: checkpoint(),
      pass: record.passes[checkpoint()],
    };
    trained.textContent = training ? t("trained", { step: record.steps[view.checkpoint] }) : "";
    route.replaceChildren(...drawRoute(view, stages, go));
    caption.replaceChildren(
      captionOf(view),
      record.leftOut
        ? el("span", { class: "muted" }, ` (${t("leftOut", { count: record.leftOut })})`)
        : "",
    );
    table.replaceChildren(tokenTable(view, choose));
    twin.replaceChildren(...drawTwin(view));
    side.replaceChildren(drawHeads(view, choose, go, emit), drawNext(view));
    bringIntoSight(table, table.querySelector(".chosen"));
    const lit = twin.querySelector(".lit");
    if (lit) bringIntoSight(lit.parentElement, lit);
  }
  return draw;
}

// `state` counts the running vectors: 0 enters layer 1, and each half of a layer makes the next.
function stagesOf({ layers }) {
  const halves = Array.from({ length: 2 * layers }, (_, half) => ({
    kind: half % 2 ? "feedForward" : "attention",
    layer: half >> 1,
    state: half + 1,
  }));
  return [
    { kind: "embedding", layer: 0 },
    { kind: "position", layer: 0 },
    ...halves,
    { kind: "logits", layer: layers - 1 },
  ];
}

function bringIntoSight(box, node) {
  const beyond = node.getBoundingClientRect().right + 60 - box.getBoundingClientRect().right;
  if (beyond > 0) box.scrollLeft += beyond;
}

// Every stage of a shallow network. Of a deep one, the layers near the current one.
function drawRoute({ record, stage, step, t }, stages, go) {
  const count = record.tokens.length;
  const shape = (kind) =>
    ({
      attention: [record.heads, count, count],
      feedForward: [count, record.hidden],
      logits: [count, record.vocabulary],
    })[kind] ?? [count, record.width];
  const button = (index) => {
    const { kind } = stages[index];
    const look = {
      type: "button",
      "aria-pressed": String(index === step),
      onclick: () => go(index),
    };
    return el("button", look, t(kind), el("small", {}, shape(kind).map(formatted).join(" × ")));
  };
  const layer = (number) =>
    el(
      "div",
      { class: "layer" },
      el("small", {}, t("layer", { layer: number + 1 })),
      button(2 + 2 * number),
      button(3 + 2 * number),
    );
  const first = Math.max(Math.min(stage.layer, record.layers - 2), 0);
  const shown = [first, first + 1].filter((number) => number < record.layers);
  const gap = (isThere, index) =>
    isThere && el("button", { type: "button", class: "gap", onclick: () => go(index) }, "…");
  return [
    button(0),
    button(1),
    gap(first > 0, 2 * first),
    ...shown.map(layer),
    gap(first + 2 < record.layers, 2 * first + 6),
    button(stages.length - 1),
  ].filter(Boolean);
}

function captionOf({ record, stage, token, head, t }) {
  const names = {
    embedding: "sayEmbedding",
    position: record.dials ? "sayRotary" : "sayAdded",
    attention: record.isOff[stage.layer][head] ? "sayOff" : "sayAttention",
    feedForward: "sayFeedForward",
    logits: "sayLogits",
  };
  return t(names[stage.kind], { ...record, token: bare(record.tokens[token]) });
}

function drawHeads({ record, pass, stage, token, head, t }, choose, go, emit) {
  const { layer } = stage;
  const pattern = (number) => {
    const onclick = () => {
      choose({ head: number });
      go(2 + 2 * layer);
    };
    const isOff = record.isOff[layer][number];
    const look = {
      type: "button",
      class: isOff ? "head off" : "head",
      "aria-label": t("head", { head: number + 1 }),
      "aria-pressed": String(number === head),
      onclick,
    };
    return el(
      "button",
      look,
      attentionPattern(entry(pass.attention, layer, number), record.tokens.length, token),
      el("b", {}, isOff ? t("off") : String(number + 1)),
    );
  };
  const isOff = record.isOff[layer][head];
  const switches =
    emit &&
    el(
      "div",
      { class: "switches interactive" },
      el(
        "button",
        { type: "button", onclick: () => emit(isOff ? "on" : "off", [layer, head]) },
        t(isOff ? "switchOn" : "switchOff", { head: head + 1 }),
      ),
      record.isOff.flat().includes(true) &&
        el("button", { type: "button", onclick: () => emit("all", null) }, t("allOn")),
    );
  const columns =
    record.heads <= 4 ? Math.max(record.heads, 3) : Math.max(Math.ceil(record.heads / 2), 5);
  return el(
    "div",
    { class: "panel" },
    el("h3", {}, t("heads", { layer: layer + 1 })),
    el(
      "div",
      { class: "heads", style: { "--columns": columns } },
      record.isOff[layer].map((_, number) => pattern(number)),
    ),
    switches,
  );
}

// A row for each query and a column for each key. Cells of one shade share a path.
function attentionPattern(weights, count, token) {
  const shades = Array(9).fill("");
  weights.forEach((weight, cell) => {
    shades[Math.round(8 * Math.sqrt(weight))] +=
      `M${cell % count} ${Math.floor(cell / count)}h1v1h-1z`;
  });
  return svg(
    "svg",
    { viewBox: `0 0 ${count} ${count}` },
    shades.map((d, shade) => shade > 0 && d !== "" && svg("path", { d, opacity: shade / 8 })),
    svg("rect", { y: token, width: token + 1, height: 1 }),
  );
}

function drawNext({ record, pass, token, t }) {
  const isAnyOff = record.isOff.flat().includes(true);
  const [logits, probs, withAll] = [pass.nextLogits, pass.nextProbs, pass.nextProbsWithAll].map(
    (array) => entry(array, token),
  );
  const most = Math.max(...probs, ...withAll);
  const bar = (probability, kind) =>
    el(
      "span",
      { class: `chance ${kind}`, style: { "--share": `${(100 * probability) / most}%` } },
      share(probability),
    );
  const rows = pass.next[token].map((label, rank) => [
    el(
      "span",
      { class: "name", title: label },
      label === record.tokens[token + 1] && "✓ ",
      bare(label),
    ),
    el("span", { class: "logit" }, signed(logits[rank])),
    bar(probs[rank], "now"),
    isAnyOff && bar(withAll[rank], "before"),
  ]);
  const titles = [
    el("small"),
    el("small", { class: "logit" }, t("logit")),
    el("small", {}, t("probability")),
    isAnyOff && el("small", {}, t("allHeads")),
  ];
  return el(
    "div",
    { class: "panel" },
    el("h3", {}, t("next", { token: bare(record.tokens[token]) })),
    el("div", { class: isAnyOff ? "next compared" : "next" }, titles, rows),
  );
}

// The chosen token, or else the one in focus, where it stands in the other sentence.
function drawTwin({ record, checkpoint, step, token, t }) {
  const { other } = record;
  const place = [token, record.focus, ...Object.keys(other?.shared ?? {})].find(
    (at) => other?.shared[at],
  );
  if (place === undefined) return [el("span", { class: "muted interactive" }, t("noTwin"))];
  const { there, cosines, strips } = other.shared[place];
  const vector = Math.min(step, cosines.shape[1] - 1);
  const strip = (name, which) => [
    el("small", {}, t(name)),
    el(
      "span",
      { class: "strip" },
      entry(strips, which, checkpoint, vector).map((value) =>
        el("i", { class: "tinted", style: tint(value, 1.2) }),
      ),
    ),
  ];
  const words = other.tokens.map((label, at) =>
    el("span", { class: at === there ? "lit" : null }, bare(label)),
  );
  return [
    el(
      "div",
      { class: "words" },
      el("h3", {}, t("twin", { token: bare(record.tokens[place]) })),
      el("div", {}, words),
    ),
    el("div", { class: "strips" }, strip("here", 0), strip("there", 1)),
    el(
      "div",
      { class: "cosine", title: t("cosineHelp") },
      el("b", {}, t("cosine", { cosine: signed(entry(cosines, checkpoint, vector)) })),
      step === 0 && el("small", {}, t("same")),
    ),
  ];
}

// uses: room inside_table inside_panels
// A sentence on its way through a transformer. Each step is one stage of the network.

const AROUND_TABLE = 150; // the stages, the caption and the second sentence

function mount(stage, record, { t, emit, go, memory }) {
  const stages = stagesOf(record);
  const sentence = JSON.stringify(record.tokens);
  // While a slow model reads the sentence again, a progress bar replaces the player and its memory.
  // So switching a head leaves the chosen token, head and checkpoint with the window.
  if (!memory.sentence && emit) Object.assign(memory, window.insideMemory);
  const switchHead =
    emit &&
    ((event, head) => {
      window.insideMemory = memory;
      emit(event, head);
    });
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
    side.replaceChildren(drawHeads(view, choose, go, switchHead), drawNext(view), drawTerms(view));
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

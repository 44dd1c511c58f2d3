// What the One step and Tasks views share: numbers as tinted cells, a sentence under its
// window, and the named phases of a step.

function decimal(value, digits = 2) {
  return value
    .toFixed(digits)
    .replace(/^-(?=[0.]*$)/, "")
    .replace("-", "−");
}

// One slice of a flat array along its first axis: a matrix of a stack, or a row of a matrix.
function slice(array, index) {
  const shape = array.shape.slice(1);
  const size = shape.reduce((product, length) => product * length, 1);
  return Object.assign(array.subarray(index * size, (index + 1) * size), { shape });
}

// Blue above zero and orange below, deeper the further from it.
function tint(value, full = 1.5, deepest = 55) {
  const depth = 4 + (deepest - 4) * Math.min(1, Math.abs(value) / full);
  return `color-mix(in srgb, var(${value < 0 ? "--orange" : "--blue"}) ${depth}%, var(--paper))`;
}

function words(x, y, text, kind = "middle") {
  return svg("text", { x, y, class: kind }, text);
}

// A word that is squeezed, if it must be, into `room` units of a picture.
function fitted(x, y, text, room, kind, size = 15) {
  const node = words(x, y, text, kind);
  const width = estimatedWidth(text, size);
  if (width > room) node.style.fontSize = `${(size * room) / width}px`;
  return node;
}

function estimatedWidth(text, size) {
  return size * [...text].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 1 : 0.54), 0);
}

// A vector from x rightwards, centred on y. `state` is "lit", "dim" or neither.
function cells(values, x, y, { width = 46, height = 24, state = "", show = decimal, full } = {}) {
  const top = y - height / 2 + 1;
  const each = [...values].map((value, i) => [
    svg("rect", {
      x: x + i * width + 0.5,
      y: top,
      width: width - 1,
      height: height - 2,
      rx: 3,
      fill: tint(value, full),
    }),
    words(x + (i + 0.5) * width, y, show(value)),
  ]);
  const frame = {
    class: "frame",
    x,
    y: top,
    width: width * values.length,
    height: height - 2,
    rx: 4,
  };
  return svg("g", { class: `cells ${state}` }, each, svg("rect", frame));
}

function wire(x1, y1, x2, y2, kind = "") {
  const middle = (x1 + x2) / 2;
  return svg("path", {
    class: `wire ${kind}`,
    d: `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}`,
  });
}

function picture(width, height, ...children) {
  return svg("svg", { class: "picture", viewBox: `0 0 ${width} ${height}` }, children);
}

function strip({ text, ends }, window, pick) {
  const tiles = text.map((word, place) => {
    const role =
      place === window?.place ? "centre" : window?.context_places.includes(place) ? "context" : "";
    const look = { class: `tile ${role} ${ends.includes(place) ? "last" : ""}` };
    return pick
      ? el("button", { ...look, type: "button", onclick: () => pick(place) }, word)
      : el("span", look, word);
  });
  return el("div", { class: "strip" }, tiles);
}

function stepper(names, current, pick) {
  const pills = names.map((name, index) => {
    const state = index === current ? "now" : index < current ? "done" : "";
    return el("button", { type: "button", class: state, onclick: () => pick(index) }, name);
  });
  return el("div", { class: "stepper" }, pills);
}

// Redrawing removes the button that was clicked. The player keeps the focus, and so the keys.
function redraw(stage, ...children) {
  const focused = stage.contains(stage.getRootNode().activeElement);
  stage.replaceChildren(...children);
  if (focused) stage.parentElement.focus({ preventScroll: true });
}

function formula([symbols, numbers]) {
  return el(
    "div",
    { class: "formula" },
    el("div", { class: "muted" }, symbols),
    el("b", {}, numbers),
  );
}

function says(text, hint) {
  return el("p", { class: "says" }, text, hint && el("span", { class: "interactive" }, " ", hint));
}

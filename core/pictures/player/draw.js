// What every view draws with. Text goes in as text nodes only, so it can never become markup.

const PALETTE = []; // filled by the player, from palette.py

// el("div", {class: "row", onclick: f, style: {width: "3em"}}, "text", child, [more])
function el(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(node, attributes, children) {
  const absent = (value) => value === null || value === undefined || value === false;
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (absent(value)) continue;
    if (name.startsWith("on")) node[name] = value;
    else if (name === "style" && typeof value === "object") {
      for (const [property, setting] of Object.entries(value)) {
        node.style.setProperty(property.replace(/[A-Z]/g, "-$&").toLowerCase(), setting);
      }
    } else node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (!absent(child)) node.append(child);
  return node;
}

// `visible` and `hue` draw a token as palette.py does.
function visible(label) {
  const marks = { " ": "␣", "\n": "↵", "\r": "␍", "\t": "⇥", "\u00a0": "⍽", "\u3000": "␣" };
  return label.replace(/[ \n\r\t\u00a0\u3000]/g, (space) => marks[space]);
}

function hue(label) {
  const letters = [...label.replace(/^[ ␣]|<\/w>$/g, "")];
  const sum = letters.reduce((total, letter, i) => total + (i + 1) * letter.codePointAt(0), 0);
  return PALETTE[(sum % 251) % PALETTE.length];
}

function chip(label, { lit = false, ...attributes } = {}) {
  const [, stem, end] = label.match(/^(.*?)(<\/w>)?$/s);
  const look = { class: lit ? "chip lit" : "chip", style: { "--hue": hue(label) } };
  return el("span", { ...look, ...attributes }, visible(stem), end && el("small", {}, end));
}

const WHOLE_NUMBERS = new Intl.NumberFormat("en");

function formatted(value) {
  return Number.isInteger(value) ? WHOLE_NUMBERS.format(value) : value;
}

// Fills `{name}`, and chooses a form for `{count:word|words}`, as errors.py does.
function formatTemplate(template, params = {}) {
  return template.replace(/\{(\w+):?([^}]*)\}/g, (_, field, spec) => {
    const forms = spec.split("|");
    if (forms.length === 1) return formatted(params[field]);
    return forms[String(params[field]) === "1" ? 0 : 1];
  });
}

// The other half of record.py. Returns the record and the bytes after its header.
function unpack(bytes) {
  const end = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const body = bytes.subarray(end);
  const revive = (_, value) => {
    if (!value?.$column) return value;
    const copy = new Uint8Array(body.subarray(value.start, value.end));
    return Object.assign(new globalThis[value.$column](copy.buffer), { shape: value.shape });
  };
  return [JSON.parse(new TextDecoder().decode(bytes.subarray(4, end)), revive), body];
}

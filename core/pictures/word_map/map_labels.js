// Labels never overlap: each takes the first free spot by its dot, in order of importance,
// or is left out until zooming makes room.

const LONGEST_LABEL = 22;
const LABEL_SIZES = { lit: 19, linked: 16, plain: 15 }; // px
const LABEL_WEIGHTS = { lit: 700, linked: 600, plain: 400 };

class Labels {
  constructor(layer, onclick, scale) {
    Object.assign(this, { layer, onclick, scale, shown: new Map(), widths: new Map() });
    this.ruler = el("canvas").getContext("2d");
    this.family = getComputedStyle(layer).fontFamily;
  }

  static text(word) {
    const letters = [...visible(word).replace(/(?<=.)<\/w>$/, "·")];
    return letters.length > LONGEST_LABEL
      ? `${letters.slice(0, LONGEST_LABEL).join("")}…`
      : letters.join("");
  }

  font(kind) {
    return `${LABEL_WEIGHTS[kind]} ${LABEL_SIZES[kind] * this.scale}px ${this.family}`;
  }

  size(word, kind) {
    const key = `${kind} ${word}`;
    if (!this.widths.has(key)) {
      this.ruler.font = this.font(kind);
      this.widths.set(
        key,
        Math.ceil(this.ruler.measureText(Labels.text(word)).width) + (kind === "lit" ? 14 : 6),
      );
    }
    return [this.widths.get(key), Math.ceil(LABEL_SIZES[kind] * this.scale * 1.25)];
  }

  // A label may stand a little way off; an important one further, on a leader line.
  static *spots({ x, y, kind, gap }, w, h) {
    yield* [
      [x + gap, y - h / 2],
      [x - gap - w, y - h / 2],
      [x - w / 2, y - gap - h],
      [x - w / 2, y + gap],
    ];
    for (const far of kind === "plain" ? [14] : [18, 36, 56, 80, 110]) {
      for (let turn = 0; turn < 12; turn++) {
        const [cos, sin] = [Math.cos((turn * Math.PI) / 6), Math.sin((turn * Math.PI) / 6)];
        yield [x + cos * (far + w / 2) - w / 2, y + sin * (far + h / 2) - h / 2];
      }
    }
  }

  // wanted: [{id, word, kind, x, y, gap}], most important first. taken: boxes to keep clear.
  // Returns the labels placed, each with its box.
  place(wanted, taken, width, height) {
    const boxes = [...taken];
    const placed = [];
    const most = (width * height) / 3500;
    const done = new Set();
    // Far apart at first, so that every cluster gets a word before any gets many.
    for (const [label, plainGap] of [30, 5].flatMap((gap) => wanted.map((each) => [each, gap]))) {
      if (done.has(label) || (placed.length > most && label.kind === "plain")) continue;
      if (label.x < 0 || label.x > width || label.y < 0 || label.y > height) continue;
      const [w, h] = this.size(label.word, label.kind);
      const gap = label.kind === "plain" ? plainGap : 1;
      for (const [x, y] of Labels.spots(label, w, h)) {
        if (x < 0 || y < 0 || x + w > width || y + h > height) continue;
        if (
          boxes.some(
            (b) =>
              x - gap < b.x + b.w && b.x < x + w + gap && y - gap < b.y + b.h && b.y < y + h + gap,
          )
        )
          continue;
        boxes.push({ x, y, w, h });
        done.add(label);
        placed.push({ ...label, box: boxes.at(-1) });
        break;
      }
    }
    this.show(placed);
    return placed;
  }

  show(placed) {
    const before = this.shown;
    this.shown = new Map();
    for (const { id, word, kind, box, colour } of placed) {
      const onclick = () => this.onclick(id);
      const node =
        before.get(id) ??
        this.layer.appendChild(
          el("button", { type: "button", title: word, onclick }, Labels.text(word)),
        );
      node.className = `label ${kind}`;
      node.tabIndex = kind === "plain" ? -1 : 0;
      node.style.cssText = `left:${box.x}px;top:${box.y}px;width:${box.w}px;height:${box.h}px;font:${this.font(kind)};line-height:${box.h}px`;
      if (colour) node.style.setProperty("--cluster", colour);
      this.shown.set(id, node);
      before.delete(id);
    }
    for (const node of before.values()) node.remove();
  }
}

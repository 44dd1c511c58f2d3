// The scatter itself: dots and lines on a canvas, labels as buttons above it.

const MAP_EDGE = 32767; // as in parts.py
const GLIDE_MILLISECONDS = 240;
const HALO = 15; // px around each dot

class Plot {
  constructor(record, camera) {
    Object.assign(this, {
      record,
      camera,
      loop: null,
      places: [],
      moment: null,
      lit: [],
      links: [],
    });
    Object.assign(this, {
      onlyFirst: new Set(record.onlyFirst),
      onlyLast: new Set(record.onlyLast),
    });
    [, this.count, this.dims] = record.frames.shape;
    this.canvas = el("canvas");
    this.layer = el("div", { class: "labels" });
    this.tools = el("div", { class: "tools interactive" });
    this.tip = el("div", { class: "tip", hidden: true });
    this.node = el("div", { class: "plot" }, this.canvas, this.layer, this.tools, this.tip);
    this.radius = this.count < 20 ? 7 : this.count <= 600 ? 4 : this.count <= 2000 ? 3 : 2.2;
    this.shapes = DOT_SHAPES.map((_, group) => new Path2D(dotOutline(group, 0, 0, this.radius)));
    this.colours = record.groups
      ? Array.from(record.groups, (group) => PALETTE[group])
      : this.shades();
  }

  shades() {
    const logs = Array.from(this.record.counts, Math.log1p);
    const [low, high] = [Math.min(...logs), Math.max(...logs)];
    return logs.map((value) => rampColour(Math.sqrt((value - low) / (high - low || 1))));
  }

  // Call once the node is in the page, and so has a size.
  fit(choose, describe) {
    const [width, height, ratio] = [
      this.node.clientWidth,
      this.node.clientHeight,
      Math.max(devicePixelRatio, 2),
    ];
    Object.assign(this.canvas, { width: width * ratio, height: height * ratio });
    Object.assign(this, { ratio, describe, pen: this.canvas.getContext("2d") });
    this.marks = new Pen(this.pen, getComputedStyle(this.node).color);
    const sparse = this.count < 20;
    this.camera.frame(
      width,
      height,
      this.record.extent,
      sparse ? [width / 7, height / 8] : undefined,
    );
    this.labels = new Labels(
      this.layer,
      choose,
      width < 500 ? 0.9 : sparse ? 1.25 : height > 600 ? 1.2 : 1,
    );
  }

  // Glide to a neighbouring frame; jump to any other.
  goTo(step) {
    cancelAnimationFrame(this.gliding);
    const [from, start] = [this.moment ?? step, performance.now()];
    const jump =
      Math.abs(step - from) > 2 ||
      from === step ||
      matchMedia("(prefers-reduced-motion: reduce)").matches;
    const tick = (now) => {
      const done = jump ? 1 : Math.min((now - start + 16) / GLIDE_MILLISECONDS, 1);
      this.moment = done < 1 ? from + (step - from) * Math.max(done, 0) : step;
      this.paint(done < 1);
      if (done < 1) this.gliding = requestAnimationFrame(tick);
    };
    tick(start);
  }

  locate() {
    const { frames } = this.record;
    const [before, after] = [Math.floor, Math.ceil].map(
      (round) => round(this.moment) * this.count * this.dims,
    );
    const part = this.moment % 1;
    const at = (i) => (frames[before + i] * (1 - part) + frames[after + i] * part) / MAP_EDGE;
    this.places = Array.from({ length: this.count }, (_, dot) =>
      this.camera.see(
        at(dot * this.dims),
        at(dot * this.dims + 1),
        this.dims > 2 ? at(dot * this.dims + 2) : 0,
      ),
    );
  }

  paint(gliding = false) {
    if (this.moment === null) return;
    const { pen, camera, record } = this;
    this.locate();
    const placed = this.labels.place(
      this.wantedLabels(gliding),
      this.reserved(),
      camera.width,
      camera.height,
    );
    pen.setTransform(this.ratio, 0, 0, this.ratio, 0, 0);
    pen.clearRect(0, 0, camera.width, camera.height);
    this.paintFloor();
    if (record.halos) this.paintHalos();
    this.paintDots(new Set(placed.map((label) => label.id)));
    for (const dot of this.links.filter(
      (link) => this.isShown(link) && this.isShown(this.lit[0]),
    )) {
      this.marks.line([this.places[this.lit[0]], this.places[dot]], 0.55, 1.3);
    }
    for (const [from, to] of record.arrows ?? [])
      this.marks.arrow(this.places[from], this.places[to], to === record.target);
    for (const { x, y, box, kind } of placed.filter((label) => label.kind !== "plain")) {
      const clamp = (value, low, size) => Math.min(Math.max(value, low), low + size);
      this.marks.line(
        [
          [x, y],
          [clamp(x, box.x, box.w), clamp(y, box.y, box.h)],
        ],
        0.5,
        1,
        [2, 2],
      );
      this.marks.ring(x, y, this.radius + (kind === "lit" ? 4 : 1.5), kind === "lit" ? 2.5 : 1.2);
    }
    if (this.loop) this.marks.line([...this.loop, this.loop[0]], 0.9, 2, [6, 4]);
  }

  // A dot may belong to the first or the last frame alone.
  isShown(dot) {
    const last = this.record.frames.shape[0] - 1;
    return (
      !(this.onlyFirst.has(dot) && this.moment > 0) &&
      !(this.onlyLast.has(dot) && this.moment < last)
    );
  }

  // While dots glide, those that have a label keep it, so that the words do not flicker.
  wantedLabels(gliding) {
    const { words, order } = this.record;
    const { lit, links } = this;
    const plain = gliding ? [...order].filter((dot) => this.labels.shown.has(dot)) : order;
    const kinds = new Map();
    for (const [dots, kind] of [
      [lit, "lit"],
      [links, "linked"],
      [plain, this.count < 20 ? "linked" : "plain"],
    ]) {
      for (const dot of dots) if (!kinds.has(dot) && this.isShown(dot)) kinds.set(dot, kind);
    }
    return [...kinds].map(([dot, kind]) => {
      const [x, y] = this.places[dot];
      return {
        id: dot,
        word: words[dot],
        kind,
        x,
        y,
        gap: this.radius + (kind === "lit" ? 7 : kind === "linked" ? 4 : 1),
        colour: this.record.legend && this.colours[dot],
      };
    });
  }

  reserved() {
    const r = this.radius + 1;
    const dots = (this.count < 20 ? [...this.record.order] : [...this.lit, ...this.links]).map(
      (dot) => this.places[dot],
    );
    for (const ends of this.record.arrows ?? []) {
      const [[x1, y1], [x2, y2]] = ends.map((dot) => this.places[dot]);
      for (let part = 0; part < 1; part += 0.02)
        dots.push([x1 + part * (x2 - x1), y1 + part * (y2 - y1)]);
    }
    return [
      {
        x: this.tools.offsetLeft,
        y: this.tools.offsetTop,
        w: this.tools.offsetWidth,
        h: this.tools.offsetHeight,
      },
      ...dots.map(([x, y]) => ({ x: x - r, y: y - r, w: 2 * r, h: 2 * r })),
    ];
  }

  paintFloor() {
    const { camera } = this;
    if (!camera.solid) return;
    for (let i = -0.8; i < 0.9; i += 0.2) {
      // a floor, so that turning reads as turning
      this.marks.line([camera.see(i, -0.6, -0.8), camera.see(i, -0.6, 0.8)], 0.12, 1);
      this.marks.line([camera.see(-0.8, -0.6, i), camera.see(0.8, -0.6, i)], 0.12, 1);
    }
  }

  // One wash of colour under each cluster, so that it reads as a place.
  paintHalos() {
    const { pen, record } = this;
    record.legend.forEach((_, group) => {
      pen.beginPath();
      this.places.forEach(([x, y], dot) => {
        if (record.groups[dot] !== group || !this.isShown(dot)) return;
        pen.moveTo(x + HALO, y);
        pen.arc(x, y, HALO, 0, 2 * Math.PI);
      });
      Object.assign(pen, { globalAlpha: 0.14, fillStyle: PALETTE[group] }).fill();
    });
  }

  paintDots(labelled) {
    const { pen, ratio, record } = this;
    this.places.forEach(([x, y, nearness], dot) => {
      if (dot === record.target || !this.isShown(dot)) return;
      const size = ratio * (1 + 0.35 * nearness);
      pen.setTransform(size, 0, 0, size, x * ratio, y * ratio);
      pen.globalAlpha = labelled.has(dot) ? 1 : 0.45;
      pen.fillStyle = this.colours[dot];
      pen.fill(this.shapes[record.legend ? record.groups[dot] : 0]);
    });
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  }

  dotAt(x, y) {
    let [best, reach] = [null, 12];
    this.places.forEach(([px, py], dot) => {
      const distance = Math.hypot(px - x, py - y);
      if (distance < reach && this.isShown(dot)) [best, reach] = [dot, distance];
    });
    return best;
  }

  hover(dot) {
    this.tip.hidden = dot === null;
    this.canvas.style.cursor = dot === null ? "" : "pointer";
    if (dot === null) return;
    const [x, y] = this.places[dot];
    this.tip.textContent = this.describe(dot);
    this.tip.style.left = `${Math.max(Math.min(x + 10, this.camera.width - this.tip.offsetWidth), 0)}px`;
    this.tip.style.top = `${y < 40 ? y + 14 : y - 36}px`;
  }
}

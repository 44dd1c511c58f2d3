// Play, pause, step and scrub. The view's file defines
//   mount(stage, record, tools) -> draw(step)
// where tools are t(name, params), emit(name, value), go(step) and `memory`, an object that
// outlives the record. `emit` is undefined where no Python listens, as in a saved file. Hints and
// controls take the class `interactive`, which images and print leave out.
// The view is mounted again when the record, theme or width changes.

const ICONS = {
  first: "M6 5h2v14H6zM19 5v14L9 12z",
  back: "M15.5 5 8.5 12l7 7 1.5-1.5-5.5-5.5L17 6.5z",
  play: "M8 5v14l11-7z",
  pause: "M7 5h4v14H7zM13 5h4v14h-4z",
  forward: "M8.5 5l7 7-7 7L7 17.5l5.5-5.5L7 6.5z",
  last: "M16 5h2v14h-2zM5 5v14l10-7z",
  image: "M11 4h2v8.2l3.1-3.1 1.4 1.4L12 16l-5.5-5.5 1.4-1.4 3.1 3.1zM5 18h14v2H5z",
};
const SPEEDS = [0.25, 0.5, 1, 2, 4];
const REST_MILLISECONDS = 500;
const players = new WeakMap();

class Player {
  constructor(root) {
    this.root = root;
    this.step = 0;
    this.speed = 1;
    this.memory = {};
    this.stage = el("div", { class: "stage" });
    this.bar = el("div", { class: "bar" });
    this.node = el("div", { class: "player", tabindex: 0, role: "group" }, this.stage, this.bar);
    this.node.onkeydown = (event) => this.press(event);
    root.append(this.node);
    this.resizes = new ResizeObserver(() => {
      if (this.frame && this.node.offsetWidth && this.node.offsetWidth !== this.width)
        this.mountView();
    });
    this.resizes.observe(this.node);
  }

  update(component) {
    this.component = component;
    const [frame, body] = unpack(component.data);
    const before = this.frame;
    this.frame = frame;
    PALETTE.splice(0, Infinity, ...frame.palette);
    const jumped = frame.cue[0] !== before?.cue[0];
    if (jumped) {
      this.halt();
      this.step = frame.cue[1];
    }
    if (frame.stamp !== before?.stamp) [this.record] = unpack(body);
    const look = JSON.stringify([{ ...frame, cue: null }, getComputedStyle(this.node).color]);
    if (look !== this.look) {
      this.look = look;
      this.times = null;
      this.step = Math.min(this.step, frame.last);
      this.buildBar();
      this.mountView();
    } else if (jumped) this.show(this.step);
  }

  mountView() {
    this.width = this.node.offsetWidth;
    this.stage.replaceChildren();
    this.draw = mount(this.stage, this.record, {
      t: (name, params) => formatTemplate(this.frame.labels[name], params),
      emit: this.frame.listens ? (name, value) => this.emit(name, value) : undefined,
      go: (step) => this.go(step),
      memory: this.memory,
    });
    this.show(this.step);
  }

  emit(name, value) {
    this.report();
    this.component.setTriggerValue("event", { name, value });
  }

  buildBar() {
    const { last, milestones, buttons, name } = this.frame;
    const button = (kind, onclick) =>
      this.dress(el("button", { type: "button", class: kind, onclick }), kind);
    this.playButton = button("play", () => this.toggle());
    this.scrubber = el("input", { type: "range", min: 0, max: last, "aria-label": buttons.step });
    this.scrubber.oninput = () => this.go(this.scrubber.valueAsNumber);
    this.counter = el("output", {
      class: "counter",
      style: { minWidth: `${2 * formatted(last).length + 2}ch` },
    });
    this.caption = el("span", { class: "milestone", "aria-live": "polite" });
    const ticks = milestones.map(([step, text]) =>
      el("i", {
        title: text,
        style: { left: `${(100 * step) / last}%` },
        onclick: () => this.go(step),
      }),
    );
    const speeds = SPEEDS.map((speed) =>
      el("option", { value: speed, selected: speed === this.speed }, `${speed}×`),
    );
    const onchange = (event) => (this.speed = Number(event.target.value));
    const transport = [
      button("first", () => this.go(0)),
      button("back", () => this.go(this.step - 1)),
      this.playButton,
      button("forward", () => this.go(this.step + 1)),
      button("last", () => this.go(last)),
      el(
        "div",
        { class: "track" },
        this.caption,
        this.scrubber,
        el("div", { class: "ticks" }, ticks),
      ),
      this.counter,
      el("select", { "aria-label": buttons.speed, title: buttons.speed, onchange }, speeds),
    ];
    this.node.classList.toggle("stepless", last === 0);
    this.bar.replaceChildren(
      ...transport,
      button("image", () => saveImage(this.root, this.stage, name)),
    );
    if (this.animation) this.dress(this.playButton, "pause");
  }

  dress(button, kind) {
    const label = this.frame.buttons[kind];
    button.replaceChildren(svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: ICONS[kind] })));
    return fill(button, { title: label, "aria-label": label }, []);
  }

  show(step) {
    const { last, milestones, countsFrom } = this.frame;
    this.step = Math.max(0, Math.min(step, last));
    this.draw?.(this.step);
    this.scrubber.value = this.step;
    this.counter.textContent = `${formatted(this.step + countsFrom)} / ${formatted(last + countsFrom)}`;
    this.caption.textContent = milestones
      .filter(([at]) => at === this.step)
      .map(([, text]) => text)
      .join(" · ");
    this.node.dataset.step = this.step;
  }

  go(step) {
    this.halt();
    this.show(step);
    this.resting = setTimeout(() => this.report(), REST_MILLISECONDS);
  }

  report() {
    clearTimeout(this.resting);
    if (this.frame.last > 0)
      this.component.setStateValue("rest", { step: this.step, cue: this.frame.cue[0] });
  }

  toggle() {
    if (this.animation) this.go(this.step);
    else this.play();
  }

  play() {
    const { last, seconds, milestones } = this.frame;
    this.halt();
    if (this.step === last) this.show(0);
    this.dress(this.playButton, "pause");
    const times = (this.times ??= timeline(last, seconds, milestones));
    // With reduced motion the picture changes at most twice a second.
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches ? 500 : 0;
    let clock = (times[this.step] + times[Math.min(this.step + 1, last)]) / 2;
    let then = performance.now();
    let drawn = 0;
    const tick = (now) => {
      // Play rests behind a dialog, so that Share names the step on screen.
      if (document.querySelector(".stDialog")) return this.go(this.step);
      clock += (this.speed * Math.min(now - then, 250)) / 1000;
      then = now;
      let step = this.step;
      while (step < last && times[step + 1] <= clock) {
        step++;
        if (milestones.some(([at]) => at === step)) break;
      }
      if (step === last) return this.go(last);
      if (step !== this.step && now - drawn >= calm) {
        drawn = now;
        this.show(step);
      }
      this.animation = requestAnimationFrame(tick);
    };
    this.animation = requestAnimationFrame(tick);
  }

  halt() {
    clearTimeout(this.resting);
    if (!this.animation) return;
    cancelAnimationFrame(this.animation);
    this.animation = null;
    this.dress(this.playButton, "play");
  }

  press(event) {
    if (event.target.matches("select, textarea, input:not([type=range])")) return;
    if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
    const stride = event.shiftKey ? 10 : 1;
    const steps = {
      ArrowLeft: this.step - stride,
      ArrowRight: this.step + stride,
      Home: 0,
      End: this.frame.last,
    };
    if (event.key in steps) this.go(steps[event.key]);
    else if (event.key === " " && !event.target.matches("button, [role=button]")) this.toggle();
    else return;
    event.preventDefault();
  }

  close() {
    this.halt();
    this.resizes.disconnect();
    this.node.remove();
    players.delete(this.root);
  }
}

export default function (component) {
  const root = component.parentElement;
  if (!players.has(root)) players.set(root, new Player(root));
  const player = players.get(root);
  player.update(component);
  return () => player.close();
}

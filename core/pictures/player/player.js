// Play, pause, step and scrub. The view's file defines
//   mount(stage, record, tools) -> draw(step)
// where tools are t(name, params), emit(name, value), go(step) and `memory`, an object that
// outlives the record. `emit` is undefined where no Python listens, as in a saved file. Hints and
// controls take the class `interactive`, which images and print leave out.
// The view is mounted again when the record, theme or width changes.

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const REST_MILLISECONDS = 500;
const REFIT_MILLISECONDS = [250, 1000, 3000];
const DOUBLE_CLICK = { milliseconds: 500, pixels: 8 };

class Player {
  // In the app, `host` reaches Python: rest(step), emit(name, value), ask(action, details), and
  // covered(), which says whether a dialog hides the player. A saved file has none.
  constructor(root, mountView, host) {
    Object.assign(this, { root, mountView, host, step: 0, speed: 1, memory: {} });
    this.stage = el("div", { class: "stage" });
    this.bar = el("div", { class: "bar" });
    this.node = el("div", { class: "player", tabindex: 0, role: "group" }, this.stage, this.bar);
    this.node.onkeydown = (event) => this.press(event);
    root.append(this.node);
    this.resizes = new ResizeObserver(() => {
      if (this.frame && this.node.offsetWidth && this.node.offsetWidth !== this.width)
        this.remount();
    });
    this.resizes.observe(this.node);
    // Controls above may still be loading, and views take their height from the room that is left.
    for (const delay of REFIT_MILLISECONDS) setTimeout(() => this.refit(), delay);
    this.listening = new AbortController();
    const options = { capture: true, signal: this.listening.signal };
    for (const kind of ["pointerdown", "keydown"]) {
      addEventListener(kind, (event) => this.notice(event), options);
    }
  }

  // `frame.cue` is [count, step]: a new count asks for a jump to that step.
  update(frame, record) {
    const jumped = frame.cue[0] !== this.frame?.cue[0];
    // A new record that opens at the step last reported is no reason to stop or to go back.
    const playsOn = this.animation && frame.cue[1] === this.reported;
    Object.assign(this, { frame, record });
    PALETTE.splice(0, Infinity, ...frame.palette);
    if (jumped) {
      this.halt();
      if (!playsOn) this.step = frame.cue[1];
      this.reported = frame.cue[1];
    }
    const look = JSON.stringify([
      { ...frame, cue: null, origin: null },
      getComputedStyle(this.node).color,
    ]);
    if (look !== this.look) {
      this.look = look;
      this.times = null;
      this.buildBar();
      this.remount();
    } else if (jumped) this.show(this.step);
    if (jumped && playsOn) {
      if (this.step < frame.last) this.play();
      else this.go(this.step);
    }
  }

  get pageTop() {
    const scrolled = document.querySelector("[data-testid=stMain]")?.scrollTop ?? scrollY;
    return Math.round(this.node.getBoundingClientRect().top + scrolled);
  }

  refit() {
    const mayHaveMoved = this.host && this.frame && this.node.offsetWidth;
    if (mayHaveMoved && this.pageTop > this.mountedAt + 2) this.remount();
  }

  remount() {
    this.width = this.node.offsetWidth;
    this.mountedAt = this.pageTop;
    this.stage.replaceChildren();
    this.draw = this.mountView(this.stage, this.record, {
      t: (name, params) => formatTemplate(this.frame.labels[name], params),
      emit: this.frame.listens ? (name, value) => this.emit(name, value) : undefined,
      go: (step) => this.go(step),
      memory: this.memory,
    });
    this.show(this.step);
  }

  // Sees every press on the page. One outside the player may replace it, so Python hears first.
  notice(event) {
    this.pressed = { x: event.clientX, y: event.clientY, time: event.timeStamp };
    if (!event.composedPath().includes(this.node)) this.report();
  }

  // The second click of a double-click may land on the picture that the first one brought.
  emit(name, value) {
    const sent = { time: performance.now(), ...this.pressed, text: JSON.stringify([name, value]) };
    const before = this.sent;
    if (before) {
      const near = Math.hypot(sent.x - before.x, sent.y - before.y) < DOUBLE_CLICK.pixels;
      const soon = sent.time - before.time < DOUBLE_CLICK.milliseconds;
      if (soon && (near || sent.text === before.text)) return;
    }
    this.sent = sent;
    this.pressed = null;
    this.report();
    this.host.emit(name, value);
  }

  buildBar() {
    const { last, milestones, buttons } = this.frame;
    const button = (kind, onclick) =>
      this.dress(el("button", { type: "button", class: kind, onclick }), kind);
    this.playButton = button("play", () => this.toggle());
    this.scrubber = el("input", { type: "range", min: 0, max: last, "aria-label": buttons.step });
    this.scrubber.oninput = () => this.go(this.scrubber.valueAsNumber);
    this.counter = el("output", {
      class: "counter",
      style: { minWidth: `${2 * formatted(last).length + 2}ch` },
    });
    this.milestone = el("span", { class: "milestone", "aria-live": "polite" });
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
        this.milestone,
        this.scrubber,
        el("div", { class: "ticks" }, ticks),
      ),
      this.counter,
      el("select", { "aria-label": buttons.speed, title: buttons.speed, onchange }, speeds),
    ];
    this.node.classList.toggle("stepless", last === 0);
    this.bar.replaceChildren(...transport, savingButtons(this, this.host?.ask));
    if (this.animation) this.dress(this.playButton, "pause");
  }

  dress(button, kind) {
    return dressButton(button, kind, this.frame.buttons);
  }

  // The step in words, for a picture that has left its bar behind.
  place() {
    if (this.frame.last === 0) return "";
    const step = `${this.frame.buttons.step} ${this.counter.textContent}`;
    return [step, this.milestone.textContent].filter(Boolean).join(" · ");
  }

  caption() {
    return [this.place(), this.frame.origin].filter(Boolean).join(" · ");
  }

  // What a saved copy opens with. A memory that JSON would change stays behind.
  state() {
    return { step: this.step, memory: isPlain(this.memory) ? this.memory : {} };
  }

  show(step) {
    const { last, milestones, countsFrom } = this.frame;
    this.step = Math.max(0, Math.min(step, last));
    this.draw?.(this.step);
    this.scrubber.value = this.step;
    this.counter.textContent = `${formatted(this.step + countsFrom)} / ${formatted(last + countsFrom)}`;
    this.milestone.textContent = milestones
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
    if (!this.frame?.last || this.step === this.reported) return;
    this.reported = this.step;
    this.host?.rest(this.step);
  }

  pause() {
    if (this.animation) this.go(this.step);
  }

  toggle() {
    if (this.animation) this.pause();
    else this.play();
  }

  play() {
    const { last, seconds, milestones } = this.frame;
    this.halt();
    if (this.step === last) this.show(0);
    this.dress(this.playButton, "pause");
    this.times ??= timeline(last, seconds, milestones);
    const times = this.times;
    // With reduced motion the picture changes at most twice a second.
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches ? 500 : 0;
    let clock = (times[this.step] + times[Math.min(this.step + 1, last)]) / 2;
    let then = performance.now();
    let drawn = 0;
    const tick = (now) => {
      // Play rests behind a dialog, so that Share names the step on screen.
      if (this.host?.covered()) return this.go(this.step);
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
    this.listening.abort();
  }
}

function isPlain(value) {
  if (typeof value === "number") return Number.isFinite(value);
  if (value === null || typeof value !== "object") return typeof value !== "function";
  return [Object, Array].includes(value.constructor) && Object.values(value).every(isPlain);
}

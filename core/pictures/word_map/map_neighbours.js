// The lists beside a map: a word's neighbours, why each is one, and what changed from A to B.

// One word's list, from the table that parts.py makes of every word on the map.
function rankingFrom({ words, counts, rows, cosines }, word) {
  const [size, width] = rows.shape;
  const line = Array.from({ length: size }, (_, i) => words[rows[i * width]]).indexOf(word);
  const [own, ...others] = Array.from(rows.subarray(line * width, (line + 1) * width), (row) => ({
    word: words[row],
    count: counts[row],
  }));
  return {
    ...own,
    rows: others.map((other, i) => ({ ...other, cosine: cosines[line * (width - 1) + i] })),
  };
}

class NeighbourLists {
  constructor(record, tools) {
    Object.assign(this, { record, ...tools });
    const { rankings = [], table } = record;
    this.compares = rankings.length > 1;
    this.lists = Array.from({ length: rankings.length || (table ? 1 : 0) }, () =>
      el("div", { class: "panel ranking" }),
    );
    this.detail = (this.compares || rankings[0]?.window) && el("div", { class: "panel detail" });
    this.nodes = [this.lists, this.detail || null];
  }

  show(rankings) {
    this.rankings = rankings;
    const subject = rankings.map(({ word }) => word).join(" ");
    // `opened` is [list, neighbour, context]. A single list opens on its first neighbour.
    if (this.memory.subject !== subject)
      Object.assign(this.memory, { subject, opened: this.compares ? null : [0, 0, 0] });
    this.draw();
  }

  open(opened) {
    const player = this.lists[0].closest(".player");
    this.memory.opened = opened;
    this.draw();
    player?.focus({ preventScroll: true }); // the button that had the focus is gone
  }

  draw() {
    this.lists.forEach((panel, list) => {
      panel.hidden = !this.rankings[list];
      panel.replaceChildren();
      if (!panel.hidden) fill(panel, {}, this.list(this.rankings[list], list));
    });
    if (!this.detail) return;
    const [list, row, context] = this.memory.opened ?? [];
    const neighbour = this.rankings[list]?.rows[row];
    const why =
      neighbour?.contexts &&
      this.why(this.rankings[list], neighbour, Math.min(context, neighbour.contexts.length - 1));
    this.detail.replaceChildren();
    this.detail.style.visibility = why || this.compares ? "" : "hidden";
    fill(this.detail, {}, why || (this.compares ? this.changes() : []));
  }

  isThin(count) {
    return count > 0 && count < this.record.trusted;
  }

  tally({ word, count }) {
    const title = count > 0 && this.t("count", { word: visible(word), count });
    return (
      title &&
      el(
        "small",
        { class: this.isThin(count) ? "thin" : "", title },
        `×${formatted(count)}`,
        this.isThin(count) && " ⚠",
      )
    );
  }

  list(ranking, list) {
    const { t } = this;
    const { word, formula, run, rows, pieces } = ranking;
    if (run && !word)
      return [el("h3", {}, run), el("p", { class: "muted" }, t("noVector", { run }))];
    const entry = (neighbour, row) => {
      const isOpen =
        neighbour.contexts && this.memory.opened?.[0] === list && this.memory.opened[1] === row;
      const name = neighbour.dot ?? neighbour.word;
      const onclick = neighbour.contexts
        ? () => this.open([list, row, 0])
        : this.canChoose(name) && (() => this.choose(name));
      const look = `neighbour ${isOpen ? "open" : ""} ${neighbour.only ? "only" : ""}`;
      return el(
        onclick ? "button" : "div",
        { type: "button", class: look, title: neighbour.word, onclick },
        el("span", { class: "name" }, Labels.text(neighbour.word)),
        this.tally(neighbour) || el("small"),
        el(
          "span",
          {
            class: "cosine",
            title: t("cosine"),
            style: { "--share": `${100 * Math.max(neighbour.cosine, 0)}%` },
          },
          neighbour.cosine.toFixed(2),
        ),
      );
    };
    const title = formula ?? t(run ? "inRun" : "nearest", { run, word: Labels.text(word) });
    const notes = [
      run
        ? t("only", { run, count: rows.filter(({ only }) => only).length, all: rows.length })
        : t(rows[0]?.count ? "byCosine" : "byCosineAlone"),
      formula && t("leftOut"),
      pieces && t("fromPieces", { pieces }),
      [ranking, ...rows].some(({ count }) => this.isThin(count)) &&
        t("thin", { count: this.record.trusted }),
    ];
    return [
      el("div", { class: "heading" }, el("h3", {}, title), this.tally(ranking)),
      el("div", { class: "rows" }, rows.map(entry)),
      el(
        "p",
        { class: "muted" },
        notes.filter(Boolean).join(" "),
        ranking.window && !run && el("span", { class: "interactive" }, " ", t("clickWhy")),
      ),
    ];
  }

  why(ranking, neighbour, chosen) {
    const { t } = this;
    const [word, other] = [ranking.word, neighbour.word].map(Labels.text);
    const { contexts } = neighbour;
    const name = neighbour.dot ?? neighbour.word;
    const link = (text, onclick) => el("button", { type: "button", class: "link", onclick }, text);
    const links = el(
      "div",
      { class: "links interactive" },
      this.compares && link(`← ${t("back")}`, () => this.open(null)),
      this.canChoose(name) && link(`${t("goTo", { word: other })} →`, () => this.choose(name)),
    );
    const title = el("h3", {}, ranking.run && `${ranking.run}: `, t("why", { word, other }));
    if (!contexts.length)
      return [title, el("div", { class: "scrolls" }, el("p", {}, t("nothingShared"))), links];
    const context = ({ word, counts }, index) =>
      el(
        "button",
        {
          type: "button",
          class: `shared-context ${index === chosen ? "open" : ""}`,
          title: word,
          onclick: () => this.open([...this.memory.opened.slice(0, 2), index]),
        },
        el("b", {}, Labels.text(word)),
        counts.map((count) => el("span", {}, formatted(count))),
      );
    return [
      title,
      el(
        "div",
        { class: "scrolls" },
        el("p", { class: "muted" }, t("both", { window: ranking.window })),
        el(
          "div",
          { class: "contexts" },
          el(
            "div",
            { class: "shared-context names" },
            el("b", {}, "\u00a0"),
            el("span", {}, word),
            el("span", {}, other),
          ),
          contexts.map(context),
        ),
        corpusLines(contexts[chosen].lines.flat()),
      ),
      links,
    ];
  }

  changes() {
    const { t } = this;
    const { changes } = this.record;
    const title = el("h3", {}, t("changed"));
    if (!changes?.length)
      return [title, el("p", { class: "muted" }, t(changes ? "noChange" : "notYet"))];
    const entry = ({ word, kept, kept_by_seed }) =>
      el(
        this.canChoose(word) ? "button" : "div",
        { type: "button", class: "change", title: word, onclick: () => this.choose(word) },
        el("span", { class: "name" }, Labels.text(word)),
        el("b", {}, kept),
        el("span", {}, kept_by_seed),
      );
    return [
      title,
      el("p", { class: "muted" }, t("keptOfTen")),
      el(
        "div",
        { class: "change muted" },
        el("span"),
        el("span", {}, t("keptInB")),
        el("span", {}, t("keptBySeed")),
      ),
      el("div", { class: "scrolls" }, changes.map(entry)),
      this.rankings.some(({ window }) => window) &&
        el("p", { class: "muted interactive" }, t("clickWhy")),
    ];
  }
}

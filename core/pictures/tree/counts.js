// The counts and corpus lines behind one node of an n-gram's tree.

function countsPanel(counts, { t, emit }) {
  const context = (labels) =>
    labels.length
      ? labels.map((label) =>
          label === null ? el("i", { class: "muted" }, t("start")) : chip(label),
        )
      : el("i", { class: "muted" }, t("anything"));
  const term = ({ context: labels, count, total, share }, place) =>
    el(
      "tr",
      { class: count ? "" : "muted" },
      el("td", {}, el("div", { class: "chips" }, context(labels))),
      el("td", { class: "count" }, total ? t("times", { count, total }) : t("never")),
      el("td", { class: "share" }, place ? `+ ${share}` : share),
    );
  const close =
    emit &&
    el(
      "button",
      {
        type: "button",
        class: "close interactive",
        title: t("close"),
        "aria-label": t("close"),
        onclick: () => emit("close"),
      },
      "✕",
    );
  return el(
    "aside",
    { class: "panel counts" },
    el("h3", {}, t(...counts.title), close),
    el(
      "table",
      {},
      el(
        "tr",
        {},
        el("th", {}, t("context")),
        el("th", { class: "count" }, t("followed")),
        el("th", { class: "share", title: t("smoothing") }, t("adds")),
      ),
      counts.terms.map(term),
      el(
        "tr",
        { class: "sum" },
        el("td", { colspan: 3, class: "share" }, `= ${counts.probability}`),
      ),
    ),
    el(
      "p",
      { class: "status" },
      counts.notes.map((note) => `${t(...note)} `),
    ),
    corpusLines(counts.lines),
    el(
      "div",
      { class: "chips followers" },
      el("span", { class: "muted" }, t("followers")),
      context(counts.known),
      el("span", { class: "muted" }, "→"),
      counts.followers.map(([label, count]) =>
        el("span", {}, chip(label), el("small", {}, ` ${formatted(count)}`)),
      ),
    ),
  );
}

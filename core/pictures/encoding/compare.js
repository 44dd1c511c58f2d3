// A row for each tokenizer: its name, then for each text the count and the tokens.

function mount(stage, { rows }, { t }) {
  const most = Math.max(1, ...rows.flatMap((row) => row.cuts.map((cut) => cut.ids.length)));

  function token(label, id) {
    const node = chip(label, { title: id === null ? t("no_id") : t("id", { id }) });
    node.classList.toggle("unknown", id === null);
    return node;
  }

  function cutView(cut) {
    const share = `${(100 * cut.ids.length) / most}%`;
    const count = el(
      "div",
      { class: "count", style: { "--share": share } },
      el("div", {}, el("b", {}, formatted(cut.ids.length)), " ", t("tokens")),
      el("small", { class: "muted" }, t("rate", { rate: cut.rate })),
    );
    const tokens = cut.labels.map((label, i) => token(label, cut.ids[i]));
    const lost = cut.unknowns > 0 && el("span", { class: "lost" }, t("unknowns", { count: cut.unknowns }));
    return el("div", { class: "cut" }, count, el("div", { class: "chips" }, tokens, lost));
  }

  const rowView = (row) =>
    el(
      "div",
      { class: "tokenizer" },
      el(
        "div",
        { class: "name" },
        el("b", {}, row.ours ? t(row.name) : row.name),
        el("small", { class: "muted" }, t("vocabulary", { size: row.vocabulary })),
      ),
      row.cuts.map(cutView),
    );

  const look = rows[0].cuts.length > 1 ? "comparison two-texts" : "comparison";
  stage.append(el("div", { class: look }, rows.map(rowView)));
  return () => {};
}

// uses: room pinned_text
// One level of a beam search as a sorted table, with the cut line.

const FATE_SIGNS = { kept: "✓", pruned: "✕", finished: "■", banned: "⊘" };
const [ROOMY_ROW, AROUND_ROWS] = [41, 115];

function mount(stage, { prompt, width, reason, levels, pinned }, { t }) {
  const panel = el("div", { class: levels.length > 1 ? "panel stepped" : "panel" });
  const above = el("div", {}, pinned && pinnedTexts(pinned, t));
  stage.append(above, panel);
  const height = Math.min(roomFor(stage) - above.offsetHeight - 4, 560);
  panel.style.setProperty("--height", `${height}px`);
  panel.classList.toggle(
    "dense",
    levels.some((level) => AROUND_ROWS + level.rows.length * ROOMY_ROW > height),
  );

  const row = (each, rank) =>
    el(
      "tr",
      { class: each.fate },
      el("td", { class: "muted" }, `${rank + 1}`),
      el(
        "td",
        { class: "prefix" },
        el("div", {}, el("bdi", {}, el("span", { class: "muted" }, prompt), each.prefix)),
      ),
      el("td", {}, chip(each.token)),
      el("td", { class: "number factor" }, each.factors[0]),
      el("td", { class: "number factor" }, `× ${each.factors[1]}`),
      el("td", { class: "number" }, el("b", {}, `= ${each.total}`)),
      el("td", { class: "meter wide" }, el("i", { style: { width: `${100 * each.share}%` } })),
      el("td", { class: "number wide" }, each.log),
      el(
        "td",
        { class: "fate" },
        FATE_SIGNS[each.fate],
        el("span", {}, ` ${t(each.fate)}`),
        each.guessed && el("mark", {}, t("guessed")),
      ),
    );
  const columns = [
    [""],
    ["prefix", "prefix"],
    ["token"],
    ["before", "number factor"],
    ["step", "number factor"],
    ["total", "number"],
    ["", "wide"],
    ["log", "number wide"],
    [""],
  ];

  return (step) => {
    const level = levels[step];
    if (!level.rows.length)
      return panel.replaceChildren(el("h3", {}, t("start")), el("p", { class: "alone" }, prompt));
    const rows = level.rows.map(row);
    rows.splice(
      level.cut,
      0,
      el(
        "tr",
        { class: "cut" },
        el("td", { colspan: columns.length }, el("div", {}, t("cut", { width }))),
      ),
    );
    const head = el(
      "tr",
      {},
      columns.map(([name, kind]) => el("th", { class: kind }, name && t(name))),
    );
    const ending = el(
      "span",
      { class: "reason muted" },
      step > 0 && step === levels.length - 1 && t(...reason),
    );
    panel.replaceChildren(ending, el("h3", {}, t("title", level)), el("table", {}, head, rows));
  };
}

// The race between CBOW, skip-gram and fastText: verdicts, measurements, neighbours.

function mount(stage, { verdicts, methods, measures, neighbours }) {
  const verdict = ({ claim, outcome, answer, evidence }) =>
    el(
      "div",
      { class: `panel verdict ${outcome}` },
      el("h3", {}, `“${claim}”`),
      el("b", {}, answer),
      el("p", {}, evidence),
    );

  const measure = ({ title, meaning, full, bars }) => {
    const share = (value) => `${(100 * value) / full}%`;
    const bar = ({ runs, mean, text }, i) => [
      el("span", {}, methods[i]),
      el(
        "div",
        { class: "meter" },
        el("b", { style: { width: share(mean), background: PALETTE[i] } }),
        runs.map((run) => el("i", { style: { left: share(run) } })),
      ),
      el("span", { class: "figure" }, text),
    ];
    return el(
      "div",
      { class: "panel" },
      el("h3", {}, title, el("small", {}, meaning)),
      el("div", { class: "bars" }, bars.map(bar)),
    );
  };

  const table = ({ title, rows }) => {
    const row = ([word, count, lists]) =>
      el(
        "tr",
        {},
        el("th", {}, visible(word), el("small", {}, ` ×${formatted(count)}`)),
        lists.map((list) => el("td", { title: list.join(", ") }, list.map(visible).join(", "))),
      );
    const head = el(
      "tr",
      {},
      el("th", { class: "muted" }, title),
      methods.map((name, i) => el("th", { style: { borderColor: PALETTE[i] } }, name)),
    );
    return [el("thead", {}, head), el("tbody", {}, rows.map(row))];
  };

  stage.append(
    el(
      "div",
      { class: "race" },
      el("div", { class: "band" }, verdicts.map(verdict)),
      el("div", { class: "band" }, measures.map(measure)),
      el(
        "div",
        { class: "panel lists" },
        neighbours.map((part) => el("table", {}, table(part))),
      ),
    ),
  );
  return () => {};
}

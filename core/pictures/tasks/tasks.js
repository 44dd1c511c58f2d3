// uses: matrix
// A task from top to bottom: tokens, their vectors, the head, the output and the loss.
// Without a reading it is an outline, with a sentence in place of each stage's numbers.

const BLANK_TOKENS = 7;
const BLANK_DIMENSIONS = 4;
const ENTITY_COLOURS = { PER: "--blue", LOC: "--green", ORG: "--orange", MISC: "--pink" };

function percent(share) {
  if (share > 0.999 && share < 1) return "> 99.9%";
  return share < 0.001 ? "< 0.1%" : `${(100 * share).toFixed(1)}%`;
}

function bars(entries, name) {
  const best = Math.max(...entries.map(([, share]) => share));
  return el("div", { class: "bars" }, entries.map(([label, share]) => {
    const look = { class: share === best ? "best" : "" };
    return [
      el("span", look, name(label)),
      el("div", { class: "gauge" }, el("i", { ...look, style: { width: `${100 * share}%` } })),
      el("span", look, percent(share)),
    ];
  }));
}

function written({ tokens, probabilities }) {
  return el("div", { class: "written" }, tokens.map((token, i) =>
    el("div", {}, chip(token), el("small", { class: "muted" }, decimal(probabilities[i])))));
}

const OUTPUTS = {
  classes: (output) => el("div", { class: "large" }, bars(output.bars, String)),
  scale: ({ score, reach }, t) => el("div", { class: "scale" },
    el("div", { class: "ruler" }, el("b", { style: { left: `${50 + (50 * score) / reach}%` } }, decimal(score))),
    el("div", { class: "ends muted" }, [`−${reach} ${t("low")}`, "0", `${t("high")} +${reach}`].map((end) => el("span", {}, end)))),
  spans: ({ stretches }) => el("p", { class: "sentence" }, stretches.map(([text, kind, name]) =>
    kind ? el("mark", { style: { "--hue": `var(${ENTITY_COLOURS[kind]})` } }, text, el("small", {}, name)) : text)),
  translation: (output) => [el("p", { class: "sentence" }, output.text), written(output)],
  continuation: (output, t) => el("div", { class: "halves" },
    bars(output.bars, (label) => chip(label)),
    el("div", {}, el("div", { class: "muted" }, t("continued")), written(output))),
};

function mount(stage, record, { t }) {
  const { reading, output } = record;
  const count = reading?.tokens.length ?? BLANK_TOKENS;
  const deepest = Math.max(...Array.from(reading?.vectors ?? [], Math.abs));
  const isRead = (place) => record.reads === "all" || place === (record.reads === "first" ? 0 : count - 1);
  const columns = (draw) => el("div", { class: "columns" }, Array.from({ length: count }, (_, place) => draw(place)));
  const note = (text) => el("div", { class: "note muted" }, text);

  function token(place) {
    if (!reading) return el("div", { class: "blank" });
    return el("div", { class: "token" }, chip(reading.tokens[place]), el("small", { class: "muted" }, String(reading.ids[place])));
  }

  function vector(place) {
    const values = reading ? [...slice(reading.vectors, place)] : Array(BLANK_DIMENSIONS).fill(null);
    const squares = values.map((value) =>
      value === null ? el("i", { class: "blank" }) : el("i", { style: { background: tint(value, deepest) } }, decimal(value)));
    return el("div", { class: isRead(place) ? "vector read" : "vector" }, squares);
  }

  function tag(place) {
    const colour = ENTITY_COLOURS[output.tags[place].slice(2)];
    const look = { class: colour ? "tag named" : "tag", style: colour && { "--hue": `var(${colour})` } };
    return el("span", { ...look, title: percent(output.confidence[place]) }, output.tags[place]);
  }

  const arrows = () => columns((place) => el("span", { class: "arrow" }, isRead(place) && "▼"));
  const whole = (...children) => el("div", { class: "whole" }, children);
  const [lossName, lossFormula] = record.loss;
  const cases = (record.losses ?? []).map(([given, loss]) =>
    el("span", { class: "case" }, el("b", {}, decimal(loss, loss < 0.01 ? 4 : 2)), " ", given));
  const bodies = {
    tokens: [!reading && note(t("tokens.says")), columns(token)],
    vectors: reading?.width === 0 ? note(t("counts")) : [!reading && note(t("vectors.says")), columns(vector), arrows()],
    head: el("div", { class: "head" }, whole(record.head)),
    output: output ? [output.tags && columns(tag), whole(OUTPUTS[output.kind](output, t))] : whole(el("p", { class: "purpose" }, record.purpose)),
    loss: whole(el("div", { class: "cases" }, el("span", {}, `${lossName}: `, el("span", { class: "maths" }, lossFormula)), cases)),
  };
  const rows = record.stages.map((name, index) => {
    const part = name === "vectors" && reading?.width > 0 && t("shown", { count: reading.vectors.shape[1], width: reading.width });
    return el("section", { class: `row ${name}-row` },
      el("header", {}, el("b", {}, t(name)), el("span", { class: "shape" }, record.shapes[index]), el("small", { class: "muted" }, part)),
      el("div", { class: "body" }, bodies[name]));
  });
  const flow = el("div", { class: reading ? "flow" : "flow outline", style: { "--count": count, "--room": `${stage.offsetWidth}px` } }, rows);
  stage.append(flow);

  return (step) => rows.forEach((row, index) => row.classList.toggle("ahead", Boolean(reading) && index > step));
}

// What each kind of task gives, as the diagram's Output stage shows it.

const ENTITY_COLOURS = { PER: "--blue", LOC: "--green", ORG: "--orange", MISC: "--pink" };

function shareText(share) {
  if (share > 0.999 && share < 1) return "> 99.9%";
  return share < 0.001 ? "< 0.1%" : `${(100 * share).toFixed(1)}%`;
}

function pushText(push) {
  return push >= 0.005 ? `+${decimal(push)}` : decimal(push);
}

// `rest` is what all further entries have together, and is never the best.
function shareBars(entries, name, rest) {
  const best = Math.max(...entries.map(([, share]) => share));
  const bar = ([label, share]) => {
    const look = { class: share === best ? "best" : "" };
    return [
      el("span", look, name(label)),
      el("div", { class: "gauge" }, el("i", { ...look, style: { width: `${100 * share}%` } })),
      el("span", look, shareText(share)),
    ];
  };
  return el("div", { class: "bars" }, entries.map(bar), rest && bar(rest));
}

function writtenTokens({ tokens, probabilities }) {
  const token = (label, i) =>
    el("div", {}, chip(label), el("small", { class: "muted" }, decimal(probabilities[i])));
  return el("div", { class: "written" }, tokens.map(token));
}

function numberScale({ score, range: [low, high], ends }) {
  const share = Math.max(-0.02, Math.min((score - low) / (high - low), 1.02));
  const marker = el("b", { style: { left: `${100 * share}%` } }, decimal(score));
  const marks = ends.map((end) => el("span", {}, end));
  return el(
    "div",
    { class: "scale" },
    el("div", { class: "ruler" }, marker),
    el("div", { class: "ends muted" }, marks),
  );
}

function markedEntities({ stretches }) {
  const stretch = ([text, kind, name]) => {
    if (!kind) return text;
    return el(
      "mark",
      { style: { "--hue": `var(${ENTITY_COLOURS[kind]})` } },
      text,
      el("small", {}, name),
    );
  };
  return el("p", { class: "sentence" }, stretches.map(stretch));
}

function continuation(output, t) {
  const text = el(
    "p",
    { class: "sentence" },
    el("span", { class: "muted" }, output.given),
    el("b", {}, output.text),
  );
  const right = el(
    "div",
    {},
    el("div", { class: "muted" }, t("continued")),
    text,
    writtenTokens(output),
  );
  return el(
    "div",
    { class: "halves" },
    shareBars(output.bars, (label) => chip(label)),
    right,
  );
}

function strongestPushes(sums, t) {
  const word = ([label, push]) => el("span", {}, chip(label), el("small", {}, pushText(push)));
  const line = (way) =>
    sums[way].length > 0 &&
    el(
      "div",
      { class: `pushed ${way}` },
      el("span", { class: "muted" }, t(sums.answer === null ? way : `${way}.class`, sums)),
      sums[way].map(word),
    );
  return el("div", {}, line("up"), line("down"));
}

const OUTPUTS = {
  classes: (output) => el("div", { class: "large" }, shareBars(output.bars, String, output.rest)),
  scale: numberScale,
  spans: markedEntities,
  translation: (output) => [el("p", { class: "sentence" }, output.text), writtenTokens(output)],
  language: continuation,
};

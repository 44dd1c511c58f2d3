// uses: inside_table
// The panels beside and below the table: the heads, the next token, and the other sentence.

function drawHeads({ record, pass, stage, token, head, t }, choose, go, emit) {
  const { layer } = stage;
  const pattern = (number) => {
    const onclick = () => {
      choose({ head: number });
      go(2 + 2 * layer);
    };
    const isOff = record.isOff[layer][number];
    const look = {
      type: "button",
      class: isOff ? "head off" : "head",
      "aria-label": t("head", { head: number + 1 }),
      "aria-pressed": String(number === head),
      onclick,
    };
    return el(
      "button",
      look,
      attentionPattern(entry(pass.attention, layer, number), record.tokens.length, token),
      el("b", {}, isOff ? t("off") : String(number + 1)),
    );
  };
  const isOff = record.isOff[layer][head];
  const switches =
    emit &&
    el(
      "div",
      { class: "switches interactive" },
      el(
        "button",
        { type: "button", onclick: () => emit(isOff ? "on" : "off", [layer, head]) },
        t(isOff ? "switchOn" : "switchOff", { head: head + 1 }),
      ),
      record.isOff.flat().includes(true) &&
        el("button", { type: "button", onclick: () => emit("all", null) }, t("allOn")),
    );
  const columns =
    record.heads <= 4 ? Math.max(record.heads, 3) : Math.max(Math.ceil(record.heads / 2), 5);
  return el(
    "div",
    { class: "panel" },
    el("h3", {}, t("heads", { layer: layer + 1 })),
    el(
      "div",
      { class: "heads", style: { "--columns": columns } },
      record.isOff[layer].map((_, number) => pattern(number)),
    ),
    switches,
  );
}

// A row for each query and a column for each key. Cells of one shade share a path.
function attentionPattern(weights, count, token) {
  const shades = Array(9).fill("");
  weights.forEach((weight, cell) => {
    shades[Math.round(8 * Math.sqrt(weight))] +=
      `M${cell % count} ${Math.floor(cell / count)}h1v1h-1z`;
  });
  return svg(
    "svg",
    { viewBox: `0 0 ${count} ${count}` },
    shades.map((d, shade) => shade > 0 && d !== "" && svg("path", { d, opacity: shade / 8 })),
    svg("rect", { y: token, width: token + 1, height: 1 }),
  );
}

function drawNext({ record, pass, token, t }) {
  const isAnyOff = record.isOff.flat().includes(true);
  const [logits, probs, withAll] = [pass.nextLogits, pass.nextProbs, pass.nextProbsWithAll].map(
    (array) => entry(array, token),
  );
  const most = Math.max(...probs, ...withAll);
  const bar = (probability, kind) =>
    el(
      "span",
      { class: `chance ${kind}`, style: { "--share": `${(100 * probability) / most}%` } },
      share(probability),
    );
  const labels = pass.next[token];
  // 。 and 。</w> are two tokens, so where both are listed the mark stays.
  const isMarked = (label) => labels.some((other) => label === `${other}</w>`);
  const rows = labels.map((label, rank) => [
    el(
      "span",
      { class: "name", title: label },
      label === record.tokens[token + 1] && "✓ ",
      bare(label),
      isMarked(label) && el("small", {}, "</w>"),
    ),
    el("span", { class: "logit" }, signed(logits[rank])),
    bar(probs[rank], "now"),
    isAnyOff && bar(withAll[rank], "before"),
  ]);
  const titles = [
    el("small"),
    el("small", { class: "logit" }, t("logit")),
    el("small", {}, t("probability")),
    isAnyOff && el("small", {}, t("allHeads")),
  ];
  return el(
    "div",
    { class: "panel" },
    el("h3", {}, t("next", { token: bare(record.tokens[token]) })),
    el("div", { class: isAnyOff ? "next compared" : "next" }, titles, rows),
    labels.some(isMarked) && el("small", { class: "muted" }, t("wordEnd")),
  );
}

// The chosen token, or else the one in focus, where it stands in the other sentence.
function drawTwin({ record, checkpoint, step, token, t }) {
  const { other } = record;
  const place = [token, record.focus, ...Object.keys(other?.shared ?? {})].find(
    (at) => other?.shared[at],
  );
  if (place === undefined) return [el("span", { class: "muted interactive" }, t("noTwin"))];
  const { there, cosines, strips } = other.shared[place];
  const vector = Math.min(step, cosines.shape[1] - 1);
  const strip = (name, which) => [
    el("small", {}, t(name)),
    el(
      "span",
      { class: "strip" },
      entry(strips, which, checkpoint, vector).map((value) =>
        el("i", { class: "tinted", style: tint(value, 1.2) }),
      ),
    ),
  ];
  const words = other.tokens.map((label, at) =>
    el("span", { class: at === there ? "lit" : null }, bare(label)),
  );
  return [
    el(
      "div",
      { class: "words" },
      el("h3", {}, t("twin", { token: bare(record.tokens[place]) })),
      el("div", {}, words),
    ),
    el("div", { class: "strips" }, strip("here", 0), strip("there", 1)),
    el(
      "div",
      { class: "cosine", title: t("cosineHelp") },
      el("b", {}, t("cosine", { cosine: signed(entry(cosines, checkpoint, vector)) })),
      step === 0 && el("small", {}, t("same")),
    ),
  ];
}

function drawTerms({ record, stage, t }) {
  const start = record.opensWithEnd && el("div", {}, t("startTerm", { token: record.tokens[0] }));
  return el("div", { class: "terms muted" }, t(`${stage.kind}Terms`), start);
}

// uses: bpe_tokens corpus_lines token_words
// The encoder's state after each step. Entries are [rank, position, left, right]; ranks are shown
// from 1, as the merges are numbered.

function mount(stage, record, { t, go, emit }) {
  const text = el("div", { class: "pieces" });
  const list = el("div", { class: "pieces nodes" });
  const lower = el("div", { class: "lower" });
  const asksWords = emit && record.hasCorpus;
  const hint = el(
    "span",
    { class: "note" },
    textMarks([record], t),
    asksWords && el("span", { class: "interactive" }, t("click_token")),
  );
  // A token's words take the heap's place, until the next step.
  let [shownStep, showsWords] = [null, Boolean(record.found)];
  const drawToken = (token, lit) => {
    const open = () => {
      if (token !== record.found?.token) return emit("words", token);
      showsWords = true;
      draw(shownStep);
    };
    return tokenChip(record.labels[token], { lit, ...(asksWords && pressable(open)) });
  };
  const middle = panel("list", t("list"), list);
  const view = el(
    "div",
    { class: "encoding" },
    panel("text", [t("text"), hint], text),
    middle,
    lower,
  );
  fillWindow(stage, 62);
  stage.append(view);
  const isWide = stage.offsetWidth >= 760;
  const levels = isWide && record.steps.some((step) => step.heap_size > 3) ? 3 : 2;
  view.classList.toggle("roomy", isWide && levels === 2);

  function draw(now) {
    showsWords &&= shownStep === null || now === shownStep;
    shownStep = now;
    const step = record.steps[now]; // none at the very end
    const pieces = piecesAt(record, now);
    view.classList.toggle("finished", !step);
    text.replaceChildren(
      ...pieces.map((spans, piece) =>
        textPiece(record, spans, piece, step?.piece ?? Infinity, drawToken, go),
      ),
    );
    if (step) {
      list.replaceChildren(...linkedList(record, pieces[step.piece], step, now, drawToken));
      lower.replaceChildren(heapPanel(record, step, levels, t), eventPanel(record, step, t));
      shrinkToFit(list, [1.6, 1.3, 1.05, 0.85]);
      scrollToward(list, list.querySelector(".lit, .pointed"));
    } else lower.replaceChildren(resultPanel(record, t));
    if (showsWords)
      lower.replaceChildren(tokenWordsPanel(record.found, t, closeWordsButton(t, emit)));
    shrinkToFit(text, step ? [1.1, 0.95, 0.8] : [2.6, 2.1, 1.7, 1.4, 1.1, 0.9]);
    scrollToward(text, text.querySelector(".current"));
  }
  return draw;
}

function scrollToward(box, node) {
  if (!node || box.scrollHeight <= box.clientHeight + 1) return;
  box.scrollTop +=
    node.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 3;
}

// A finished piece shows its tokens and ids; one that is not yet finished, its plain text.
function textPiece(record, spans, piece, current, drawToken, go) {
  const onclick = () => go(record.steps.findIndex((step) => step.piece === piece));
  if (piece >= current) {
    const characters = record.characters
      .slice(spans[0].start, spans.at(-1).stop)
      .join("")
      .trimEnd();
    return el(
      "span",
      { class: piece === current ? "waiting current" : "waiting", onclick },
      visible(characters || " "),
    );
  }
  const withId = ({ token }) =>
    el("span", { class: "numbered" }, drawToken(token), el("small", {}, `${token}`));
  return pieceOf(underCharacters(record, spans, withId), { onclick });
}

function linkedList(record, spans, step, now, drawToken) {
  const first = spans[0].start;
  const node = (span) => {
    const pointed = step.popped?.[1] === span.start - first;
    return el(
      "span",
      { class: "node" },
      span.start > first && el("i", {}, "⇄"),
      el(
        "span",
        { class: pointed ? "numbered pointed" : "numbered" },
        drawToken(span.token, step.kind === "merged" && span.born === now),
        el("small", {}, `${span.start - first}`),
      ),
    );
  };
  return underCharacters(record, spans, node);
}

function entryCard(record, [rank, position, left, right], t, look = "") {
  return el(
    "div",
    { class: `entry ${look}` },
    pairChips(record.labels, left, right),
    el("small", {}, t("place", { rank: rank + 1, position })),
  );
}

function heapPanel(record, step, levels, t) {
  const shown = step.heap.slice(0, 2 ** levels - 1);
  const isNew = ([rank, position]) =>
    step.neighbours.some((pair) => pair[0] === rank && pair[1] === position);
  const place = (index) => {
    const level = Math.floor(Math.log2(index + 1));
    return {
      x: `${(100 * (index + 1.5 - 2 ** level)) / 2 ** level}%`,
      y: `${(100 * (level + 0.5)) / levels}%`,
    };
  };
  const edges = shown.slice(1).map((_, i) => {
    const [child, parent] = [place(i + 1), place(i >> 1)];
    return svg("line", { x1: parent.x, y1: parent.y, x2: child.x, y2: child.y });
  });
  const cards = shown.map((entry, i) =>
    fill(
      entryCard(record, entry, t, isNew(entry) ? "new" : ""),
      {
        style: {
          left: place(i).x,
          top: place(i).y,
          maxWidth: `${98 / 2 ** Math.floor(Math.log2(i + 1))}%`,
        },
      },
      [],
    ),
  );
  const size =
    step.heap_size > shown.length
      ? t("top", { shown: shown.length, count: step.heap_size })
      : t("entries", { count: step.heap_size });
  const tree = el(
    "div",
    { class: "heap-tree" },
    shown.length ? [svg("svg", {}, edges), cards] : el("p", { class: "muted" }, t("empty")),
  );
  return panel("heap", [t("heap"), el("span", {}, size)], tree);
}

function eventPanel(record, step, t) {
  const tell = (title, ...lines) => panel("event", null, el("h2", {}, t(title)), lines);
  if (step.kind === "linked") return tell("linked", el("p", {}, t("linked_why")));
  if (step.kind !== "merged") {
    return tell(
      "stale",
      entryCard(record, step.popped, t, "popped stale"),
      el("p", {}, t(step.kind, { position: step.popped[1] })),
      el(
        "div",
        { class: "chips" },
        step.found.map((token) => tokenChip(record.labels[token])),
      ),
    );
  }
  const neighbours = step.neighbours.map(([rank, , left, right]) =>
    el(
      "div",
      { class: "neighbour" },
      pairChips(record.labels, left, right),
      rank < 0
        ? el("span", { class: "muted" }, t("no_rule"))
        : el("b", {}, t("pushed", { rank: rank + 1 })),
    ),
  );
  return tell(
    "merged",
    entryCard(record, step.popped, t, "popped"),
    neighbours.length > 0 && el("h3", {}, t("neighbours")),
    neighbours,
  );
}

function resultPanel(record, t) {
  return panel(
    "result",
    null,
    el("h3", {}, t("ids")),
    el("p", { class: "ids" }, `[${record.ids.join(", ")}]`),
    el("h3", {}, t("decoded")),
    el("p", { class: "decoded" }, record.decoded),
  );
}

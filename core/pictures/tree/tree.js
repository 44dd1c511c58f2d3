// uses: room tree_layout corpus_lines counts pinned_text
// A search tree, level by level, under the texts of the paths that are laid over it.

// Paths run side by side where they share an edge.
const OFFSETS = { beam: 0, greedy: 6, optimum: -6, yours: -6, pinned: -11 };

const AROUND_TREE = 34; // the headings and the margins

function mount(stage, record, tools) {
  const { t, emit, memory } = tools;
  const { nodes } = record;
  const isNarrow = stage.offsetWidth < 560;
  for (const node of nodes) {
    const isRoot = node.parent === null;
    node.name = isRoot
      ? rootName(record.root, isNarrow ? 9 : 18)
      : shortened(visible(node.label).replace(/(.)<\/w>$/, "$1␣"), TREE.longest);
    node.figures = isRoot ? "" : `×${node.step} = ${node.total}`;
  }
  const texts = el("div", { class: record.last > 10 ? "texts long" : "texts" });
  const penalty =
    emit &&
    record.offersPenalty &&
    el(
      "button",
      { type: "button", class: "interactive", onclick: () => emit("penalty") },
      t("penalty"),
    );
  const verdict = el(
    "p",
    { class: "verdict" },
    record.pinned &&
      el("span", { class: "parting-caption" }, `◆ ${t(...record.pinned.caption)}`, el("br"), "B: "),
    t(...record.verdict),
    " ",
    penalty,
  );
  const reason = el("span", { class: "reason" }, record.reason && t(...record.reason));
  const hint = el(
    "span",
    { class: "hint" },
    t("legend"),
    " ",
    nodes.some((node) => node.total.includes("e")) && `${t("exponent")} `,
    record.hasEnding && `${t("ending")} `,
    emit && el("span", { class: "interactive" }, t("hint")),
  );
  const body = el("div", { class: emit ? "tree-body clickable" : "tree-body" });
  const scroller = el("div", { class: "scroller" });
  const numbers = el("input", {
    type: "checkbox",
    checked: (memory.numbers ?? record.last <= (isNarrow ? 2 : 8)) && "",
  });
  const key = (fate) => el("span", {}, el("i", { class: `swatch ${fate}` }), t(fate));
  const fates = ["kept", "pruned", "banned", "finished", "unseen"].filter((fate) =>
    nodes.some((node) => node.fate === fate),
  );
  const summary = el("div", { class: "summary" }, texts, verdict);
  const legend = el(
    "div",
    { class: "key muted" },
    fates.map(key),
    hint,
    reason,
    el("label", { class: "interactive" }, numbers, t("numbers")),
  );
  stage.append(
    summary,
    fill(body, {}, [scroller, record.counts && countsPanel(record.counts, tools)]),
    legend,
  );

  // The texts take their final height at once, and the tree takes the rest of the window.
  texts.append(...pathTexts(record, record.last, t));
  texts.style.minHeight = `${texts.offsetHeight}px`;
  const tall = Math.max(
    170,
    Math.min(
      roomFor(stage) - summary.offsetHeight - legend.offsetHeight - AROUND_TREE,
      isNarrow ? 300 : 620,
    ),
  );
  body.style.setProperty("--tall", `${tall + TREE.heading}px`);

  let picture, shown;
  const build = () => {
    picture = drawTree(record, tools, {
      room: scroller.offsetWidth,
      tall,
      family: getComputedStyle(stage).fontFamily,
      numbers: numbers.checked,
    });
    scroller.replaceChildren(picture.drawing);
  };
  numbers.onchange = () => {
    memory.numbers = numbers.checked;
    build();
    picture.show(shown);
  };
  scroller.onscroll = () => (memory.scroll = scroller.scrollLeft);
  build();
  scroller.scrollLeft = memory.scroll ?? 0;
  if (memory.clicked) picture.focus(memory.clicked);

  return (step) => {
    picture.show(step);
    texts.replaceChildren(...pathTexts(record, step, t));
    for (const ending of [verdict, reason]) ending.classList.toggle("ahead", step < record.last);
    const column = picture.columns[memory.clicked ? memory.clicked.length + 1 : step];
    if (column && (shown !== undefined || memory.clicked)) reveal(scroller, column[0]);
    [shown, memory.clicked] = [step, null];
  };
}

// The prompt's end, from a word's start if there is one.
function rootName(prompt, longest) {
  const letters = [...prompt.replace(/\s+/g, " ").trim()];
  return letters.length > longest
    ? `…${letters.slice(-longest).join("").replace(/^\S* /, " ")}`
    : letters.join("") || "▸";
}

function reveal(scroller, { x, width }) {
  const [least, most] = [x + width + 30 - scroller.clientWidth, x - 60];
  scroller.scrollLeft = Math.max(least, Math.min(scroller.scrollLeft, most));
}

function pathTexts({ nodes, paths, prompt, last, pinned }, step, t) {
  const ends = Object.entries(paths)
    .filter(([name]) => name !== "pinned")
    .map(([name, path]) => [name, nodes[path[step]]]);
  const most =
    Math.max(...ends.map(([name, node]) => (name === "yours" ? 0 : node.probability))) || 1;
  const row = (name, title, words, share, total) =>
    el(
      "div",
      { class: `text ${name}` },
      svg(
        "svg",
        { width: 26, height: 10 },
        paths[name] && svg("path", { class: "ribbon", d: "M2 5H26" }),
      ),
      el("b", {}, pinned && (name === "pinned" ? "A: " : "B: "), t(title)),
      el("span", { class: "words" }, words),
      el(
        "span",
        { class: "meter" },
        share !== null && el("i", { style: { width: `${100 * Math.min(share, 1)}%` } }),
      ),
      el("b", { class: "total" }, total),
    );
  const rows = ends.map(([name, node]) => {
    const isBeam = name === "beam";
    const words =
      pinned && isBeam && step === last
        ? partedText(pinned.b)
        : [el("span", { class: "muted" }, prompt), node.text];
    return row(
      name,
      isBeam && step < last ? "leader" : name,
      words,
      node.probability / most,
      node.total,
    );
  });
  return pinned
    ? [row("pinned", "beam", partedText(pinned.a), null, pinned.a.total), ...rows]
    : rows;
}

function curve(parent, child, offset = 0) {
  const [left, right] = [parent.x + parent.width, child.x];
  const [from, to, middle] = [parent.y + offset, child.y + offset, (left + right) / 2];
  return `M${left} ${from}C${middle} ${from} ${middle} ${to} ${right} ${to}`;
}

function lineage(nodes, node) {
  return node.parent === null ? [] : [...lineage(nodes, nodes[node.parent]), node];
}

function drawTree(record, tools, options) {
  const { nodes, paths } = record;
  const layout = layOut(nodes, options);
  const headings = layout.columns.map((column, step) =>
    drawHeading(record, column[0], step, layout, tools),
  );
  const edges = nodes.map(
    (node) =>
      node.parent !== null &&
      svg("path", {
        class: `edge ${node.fate}`,
        d: curve(nodes[node.parent], node),
        "stroke-width": 1 + 3 * Math.min(node.weight, 1),
      }),
  );
  const boxes = nodes.map((node) => drawNode(record, node, layout, options, tools));
  const ribbons = Object.keys(paths)
    .reverse()
    .map((name) => [name, svg("path", { class: `ribbon ${name}` })]);
  const drawing = svg(
    "svg",
    { class: "tree", width: layout.width, height: layout.height },
    headings,
    edges,
    ribbons.map(([, ribbon]) => ribbon),
    boxes,
  );

  function show(step) {
    const routes = Object.fromEntries(
      ribbons.map(([name]) => [name, lineage(nodes, nodes[paths[name][step]])]),
    );
    for (const [name, ribbon] of ribbons) {
      const offset = (node) => (routes.beam.includes(node) ? OFFSETS[name] : 0);
      ribbon.setAttribute(
        "d",
        routes[name].map((node) => curve(nodes[node.parent], node, offset(node))).join(""),
      );
    }
    nodes.forEach((node, index) => {
      const route = Object.keys(paths).find((name) => routes[name].includes(node));
      boxes[index].dataset.path = route ?? "";
      for (const part of [boxes[index], edges[index]].filter(Boolean)) {
        part.classList.toggle("ahead", node.appears > step);
        part.classList.toggle("faded", !route && node.fate === "kept" && node.lastsUntil < step);
      }
    });
    for (const [at, heading] of headings.entries())
      heading?.classList.toggle("parting", at === record.parting && step === record.last);
  }
  const focus = (tokens) =>
    boxes[nodes.findIndex((node) => `${node.tokens}` === `${tokens}`)]?.focus({
      preventScroll: true,
    });
  return { drawing, show, focus, columns: layout.columns };
}

function drawHeading({ parting }, { x, width }, step, layout, { t }) {
  if (step === 0) return null;
  const place = { x: x + width / 2, y: 16 };
  const isRoomy = layout.columns.every(
    (column) => column[0].width + layout.gap > 95 || column[0].parent === null,
  );
  return svg(
    "g",
    { class: "heading" },
    svg("rect", { x: x - 6, y: 0, width: width + 12, height: layout.height, rx: 9 }),
    svg("text", { ...place, class: "plain" }, isRoomy ? t("step", { step }) : `${step}`),
    step === parting &&
      svg("text", { ...place, class: "fork" }, isRoomy ? t("parting", { step }) : `◆ ${step}`),
  );
}

function drawNode(
  { prompt, root, counts },
  node,
  { box, size, small, stacked },
  { numbers },
  { t, emit, memory },
) {
  const { width, figures } = node;
  const isRoot = node.parent === null;
  const title = isRoot
    ? root
    : t("node", {
        text: prompt + node.text,
        step: node.step,
        total: node.total,
        fate: t(node.fate),
      });
  const text = (content, x, y, fontSize, anchor, kind) =>
    svg(
      "text",
      { class: kind, x, y, style: { "--size": `${fontSize}px` }, "text-anchor": anchor },
      content,
    );
  let words = [text(node.name, width / 2, 0, size, "middle", "name")];
  if (figures && stacked) {
    words = [
      text(node.name, width / 2, -box * 0.19, size, "middle", "name"),
      text(figures, width / 2, box * 0.22, small, "middle", "figures"),
    ];
  } else if (figures && numbers) {
    words = [
      text(node.name, 6, 0, size, "start", "name"),
      text(figures, width - 6, 0, small, "end", "figures"),
    ];
  }
  const open = () => {
    memory.clicked = node.tokens;
    emit("open", node.tokens);
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    open();
  };
  const isExplained = `${counts?.node}` === `${node.tokens}`;
  const button = emit && {
    role: "button",
    tabindex: 0,
    "aria-expanded": `${node.expanded}`,
    onclick: open,
    onkeydown,
  };
  const look = {
    class: `node ${isRoot ? "root" : node.fate}${isExplained ? " explained" : ""}`,
    transform: `translate(${node.x} ${node.y})`,
    style: { "--hue": hue(node.label) },
  };
  return svg(
    "g",
    { ...look, ...button },
    svg("title", {}, title),
    svg("rect", {
      y: -box / 2,
      width,
      height: box,
      rx: node.fate === "finished" ? 0 : Math.min(9, box / 4),
    }),
    node.fate === "kept" &&
      !isRoot &&
      svg("path", { class: "hue", d: `M7 ${box / 2 - 2}H${width - 7}` }),
    words,
    node.expanded && svg("circle", { cx: width, r: 4 }),
  );
}

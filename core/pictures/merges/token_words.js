// The words and the lines of the corpus in which one token occurs.

const NO_TOKEN = -1;

// `found` is from token_words.py. `actions` stand at the end of the heading.
function tokenWordsPanel(found, t, ...actions) {
  const merged = found.total - found.unmerged;
  const summary = found.total
    ? [t("occurs", found), merged > 0 && [" ", t("inside", { count: merged })]]
    : t("never");
  const example = ([parts, times]) =>
    el(
      "li",
      {},
      el(
        "span",
        {},
        parts.map(([text, marked]) => (marked ? el("mark", {}, blanksShown(text)) : text)),
      ),
      el("small", { class: "muted" }, `×${formatted(times)}`),
    );
  return el(
    "section",
    { class: "panel token-words", style: { "--hue": hue(found.label) } },
    el("header", {}, el("p", {}, tokenChip(found.label), " ", summary), actions),
    el("ul", { class: "examples" }, found.examples.map(example)),
    corpusLines(found.lines),
  );
}

// The space at a word's edge says nothing here, unless it is the whole token.
function blanksShown(text) {
  return visible(text.trim() || text);
}

function closeWordsButton(t, emit) {
  const label = t("close_words");
  const attributes = {
    type: "button",
    class: "close interactive",
    title: label,
    "aria-label": label,
  };
  return emit && el("button", { ...attributes, onclick: () => emit("words", NO_TOKEN) }, "✕");
}

// The attributes that make a chip a button, for the pointer and the keyboard.
function pressable(action) {
  const press = (event) => {
    event.stopPropagation();
    action();
  };
  return {
    role: "button",
    tabindex: 0,
    onclick: press,
    onkeydown: (event) => event.key === "Enter" && press(event),
  };
}

// uses: bpe_tokens bpe_words
// One question a step. The answers and counts are the trainer's; only the guesses are kept here.

function mount(stage, record, { t, go, memory }) {
  fillWindow(stage, 64);
  const identity = JSON.stringify(record.questions);
  if (memory.identity !== identity) Object.assign(memory, { identity, guesses: new Map() });

  function draw(index) {
    const question = record.questions[index];
    const guess = memory.guesses.get(index);
    const answered = guess !== undefined;
    const words = wordsPanel(record, question.words, t);
    const answer = (option) => () => {
      if (answered) return;
      memory.guesses.set(index, option);
      draw(index);
      stage.querySelector(".primary")?.focus();
    };
    const options = question.options.map((pair, option) => {
      const mark = option === question.answer ? "✓ " : option === guess ? "✗ " : "";
      const button = pairButton(record, pair, words, answer(option), el("span", {}, answered ? mark + formatted(pair[2]) : "?"));
      if (answered && mark) button.classList.add(option === question.answer ? "right" : "wrong");
      return button;
    });
    const right = [...memory.guesses].filter(([asked, option]) => record.questions[asked].answer === option).length;
    const next = answered && index + 1 < record.questions.length
      && el("button", { type: "button", class: "primary", onclick: () => go(index + 1) }, t("next"));
    stage.replaceChildren(el("div", { class: "guess" },
      words.node,
      panel("question", null,
        el("h2", {}, t("ask", { step: question.step + 1 })),
        el("div", { class: "options" }, options),
        el("p", { class: "reason", "aria-live": "polite" }, answered ? reasonFor(question, guess, t) : t("hint")),
        el("footer", {}, el("span", { class: "muted" }, t("score", { right, asked: memory.guesses.size })), next))));
    words.fit();
    if (answered) words.light(question.options[question.answer]);
  }
  return draw;
}

function reasonFor({ options, answer, tied }, guess, t) {
  const verdict = guess === answer ? "right" : tied.includes(guess) ? "close" : "wrong";
  const reason = t(tied.length ? "tie" : "reason", { best: options[answer][2] });
  return [el("strong", {}, t(verdict)), ` ${reason} `, verdict === "wrong" && t("yours", { count: options[guess][2] })];
}

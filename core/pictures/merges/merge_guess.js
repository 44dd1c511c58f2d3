// uses: bpe_tokens bpe_words
// One question a step. The answers and counts are the trainer's, and Python keeps the guesses.

function mount(stage, record, { t, go, emit, memory }) {
  fillWindow(stage, 64);
  // A guess shows at once, so `memory` may be ahead of the record.
  const quiz = JSON.stringify([record.seed, record.questions]);
  const earlier = memory.quiz === quiz ? memory.guesses : [];
  const guesses = record.guesses.map((guess, index) => guess ?? earlier[index] ?? null);
  Object.assign(memory, { quiz, guesses });
  if (guesses.some((guess, index) => guess !== record.guesses[index])) emit?.("guesses", guesses);

  function draw(index) {
    const question = record.questions[index];
    const guess = guesses[index];
    const answered = guess !== null;
    const words = wordsPanel(record, question.words, t);
    const answer = (option) => () => {
      if (answered) return;
      guesses[index] = option;
      draw(index);
      stage.closest(".player").focus({ preventScroll: true });
      emit?.("guesses", guesses);
    };
    const options = question.options.map((pair, option) => {
      const mark = option === question.answer ? "✓ " : option === guess ? "✗ " : "";
      const count = countOf(question, option, answered, t);
      const button = pairButton(
        record,
        pair,
        words,
        answer(option),
        el("span", { class: "sum" }, answered && mark, count),
      );
      if (answered && mark) button.classList.add(option === question.answer ? "right" : "wrong");
      return button;
    });
    const asked = guesses.filter((option) => option !== null).length;
    const right = guesses.filter((option, at) => record.questions[at].answer === option).length;
    const next =
      answered &&
      index + 1 < record.questions.length &&
      el(
        "button",
        { type: "button", class: "primary interactive", onclick: () => go(index + 1) },
        t("next"),
      );
    stage.replaceChildren(
      el(
        "div",
        { class: "guess" },
        words.node,
        panel(
          "question",
          null,
          el("h2", {}, t("ask", { step: question.step + 1 })),
          el("div", { class: "options" }, options),
          el(
            "p",
            { class: "reason", "aria-live": "polite" },
            answered ? reasonFor(question, guess, t) : t("hint"),
          ),
          el(
            "footer",
            {},
            el("span", { class: "muted score" }, asked > 0 && t("score", { right, asked })),
            next,
          ),
        ),
      ),
    );
    words.fit();
    if (answered) words.light(question.options[question.answer]);
  }
  return draw;
}

// A pair's count is its count in the words on screen, which is to be found, and that in the rest.
function countOf(question, option, answered, t) {
  const [total, shown] = [question.options[option][2], question.in_words[option]];
  if (shown === total) return answered ? formatted(total) : "?";
  if (!answered) return el("small", {}, t("elsewhere", { count: total - shown }));
  return [
    el("small", {}, `${formatted(shown)} + ${formatted(total - shown)} = `),
    formatted(total),
  ];
}

function reasonFor({ options, answer }, guess, t) {
  return [
    el("strong", {}, t(guess === answer ? "right" : "wrong")),
    ` ${t("reason", { best: options[answer][2] })} `,
    guess !== answer && t("yours", { count: options[guess][2] }),
  ];
}

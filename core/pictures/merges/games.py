"""The learner's turn: guess BPE's next merge, or choose every merge by hand."""

from collections.abc import Sequence

from ...bpe import TrainedTokenizer, Unit, train_bpe
from ...bpe.by_hand import merge_by_hand
from ...bpe.quiz import Question
from ...bpe.word_table import word_table
from ...errors import Message
from ..picture import Picture
from ..record import pack
from .token_words import MARKS

PAIRS_OFFERED = 24
WORDS_SHOWN = 12  # the commonest, besides one for each pair that is offered

_WORD_LABELS = MARKS | {
    "words": Message("The words, and how often each occurs"),
    "more_words": Message("and {count} other {count:word|words}"),
}
_GUESS_LABELS = _WORD_LABELS | {
    "ask": Message("Which pair is merge {step}?"),
    "hint": Message(
        "Find each pair in the words, and add up their counts. Click the pair that occurs most."
    ),
    "elsewhere": Message("? + {count} in other words"),
    "right": Message("Right."),
    "wrong": Message("Not this time."),
    "reason": Message(
        "The winner occurs {best} {best:time|times} in the corpus, more than any other pair."
    ),
    "yours": Message("Yours occurs {count} {count:time|times}."),
    "next": Message("Next question"),
    "score": Message("{right} right of {asked}"),
}
_HAND_LABELS = _WORD_LABELS | {
    "choose": Message("Click the pair to merge next"),
    "pairs": Message("Most frequent pairs of neighbouring tokens"),
    "finished": Message("Every word is one token."),
    "yours": Message("Your merges"),
    "instead": Message("BPE would take"),
    "agrees": Message("BPE agrees"),
    "equal": Message("as good as BPE's"),
    "length": Message("Length of the text in tokens"),
    "you": Message("You"),
    "none_yet": Message("None yet. Can you shorten the text faster than BPE?"),
}


def guess_picture(
    tokenizer: TrainedTokenizer,
    asked: Sequence[Question],
    guesses: Sequence[int | None],
    *,
    distinct_words: int,
    seed: int,
) -> Picture:
    """One question a step, with the option that was guessed for each, if any."""
    record = {
        "labels": tokenizer.labels[: len(tokenizer.alphabet) + asked[-1].step],
        "distinct": distinct_words,
        "seed": seed,
        "questions": [vars(question) for question in asked],
        "guesses": guesses,
    }
    return Picture(
        "merge_guess",
        pack(record),
        last_step=len(asked) - 1,
        counts_from=1,
        labels=_GUESS_LABELS,
        seconds=4,
    )


def hand_picture(text: str, choices: Sequence[tuple[int, int]], *, unit: Unit) -> Picture:
    """A small text after the chosen merges, beside what BPE makes of it in as many."""
    made = merge_by_hand(text, choices, unit=unit)
    sizes = train_bpe(text, merges=len(choices), unit=unit).history.sizes
    table = word_table(text, unit, longest=int(sizes[0])).merged(made.tokenizer, len(choices))
    offered = sorted(made.candidates[:PAIRS_OFFERED])  # by id: no hint in the order
    holders = [row for pair in offered for row in table.holding(*pair[:2])[:1]]
    record = {
        "labels": made.tokenizer.labels,
        "words": table.rows([*range(min(WORDS_SHOWN, len(table.counts))), *holders]),
        "distinct": table.distinct,
        "candidates": offered,
        "turns": made.turns,
        "sizes": {"start": sizes[0], "yours": made.size, "bpe": sizes[-1]},
    }
    return Picture("merge_hand", pack(record), labels=_HAND_LABELS)

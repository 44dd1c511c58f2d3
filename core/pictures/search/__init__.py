"""A search's candidates in rank order, and the next tokens after two prefixes."""

import math
from collections.abc import Collection, Sequence

from ...decoding import Fate, Hypothesis, Search
from ...decoding.explore import expand, largest_gap
from ...decoding.notation import from_log, written
from ...decoding.quiz import DECOYS, factors
from ...decoding.record import Candidate, Level
from ...errors import Message
from ...lm.model import TextModel
from ..picture import Picture
from ..record import pack
from ..tree import FATES, pinned_text
from ..tree.pinned_text import Written
from ..tree.texts import Captions, Speller

SHOWN_TOKENS = 5
_LABELS = FATES | {
    "title": Message("Step {step}: the best of {count:,} candidates"),
    "start": Message("The search starts from the prompt alone. Step forward to extend it."),
    "prefix": Message("Prefix"),
    "token": Message("Next token"),
    "before": Message("So far"),
    "step": Message("This step"),
    "total": Message("Product"),
    "log": Message("Log-probability"),
    "cut": Message("the cut: width {width}"),
    "guessed": Message("your guess"),
}


def candidates_picture(
    speller: Speller, search: Search, *, pinned: Written | None = None
) -> Picture:
    levels = [
        _level(speller, level, step, level.candidates[: level.cut + DECOYS], level.banned)
        for step, level in enumerate(search.levels, 1)
    ]
    captions = Captions(_LABELS)
    record = {
        "prompt": speller.prompt,
        "width": search.width,
        "reason": captions.add(search.reason),
        "levels": [{"step": 0, "rows": []}, *levels],
        "pinned": pinned and pinned_text.record(pinned, Written(speller, search.best), captions),
    }
    return Picture(
        "candidates", pack(record), last_step=len(levels), opens="last", labels=captions, seconds=2
    )


def answer_picture(
    speller: Speller,
    search: Search,
    step: int,
    options: Collection[Candidate],
    guessed: Collection[Hypothesis],
) -> Picture:
    """A question's options in rank order, with the guesses marked."""
    level = search.levels[step - 1]
    shown = [candidate for candidate in level.candidates if candidate in options]
    levels = [_level(speller, level, step, shown, guessed=guessed)]
    record = {"prompt": speller.prompt, "width": search.width, "levels": levels}
    return Picture("candidates", pack(record), labels=_LABELS)


def next_tokens_picture(
    model: TextModel, prefixes: tuple[str, str], name: Message | str
) -> Picture:
    """Whether two prefixes that end alike are followed alike."""
    first, second = map(model.encode, prefixes)
    if (gap := largest_gap(model, first, second)) == 0:
        verdict = Message(
            "The same, for every token. Its state is the last two words, so the prefixes can merge."
        )
    else:
        verdict = Message(
            "Different, by up to {gap}. Its state is the whole prefix, so nothing merges.",
            gap=written(gap),
        )
    columns = [
        {
            "prefix": text,
            "tokens": [
                (model.label(child.tokens[0]), math.exp(child.log_prob), from_log(child.log_prob))
                for child in expand(model, ids, Hypothesis(), count=SHOWN_TOKENS)
            ],
        }
        for text, ids in zip(prefixes, (first, second), strict=True)
    ]
    captions = Captions()
    record = {
        "name": name if isinstance(name, str) else captions.add(name),
        "columns": columns,
        "verdict": captions.add(verdict),
        "alike": gap == 0,
    }
    return Picture("next_tokens", pack(record), labels=captions)


def _level(
    speller: Speller,
    level: Level,
    step: int,
    shown: Sequence[Candidate],
    banned: Sequence[Hypothesis] = (),
    guessed: Collection[Hypothesis] = (),
) -> dict[str, object]:
    ranked = [*shown, *(Candidate(path, Fate.BANNED) for path in banned)]
    ranked.sort(key=lambda candidate: -candidate.path.log_prob)
    rows = [
        {
            "prefix": speller.continuation(each.path.tokens[:-1]),
            "token": speller.model.label(each.path.tokens[-1]),
            "factors": factors(each.path),
            "total": from_log(each.path.log_prob),
            "log": f"{each.path.log_prob:.3f}",
            "fate": each.fate,
            "share": math.exp(each.path.log_prob - ranked[0].path.log_prob),
            "guessed": each.path in guessed,
        }
        for each in ranked
    ]
    cut = max(place for place, each in enumerate(ranked, 1) if each.fate is not Fate.PRUNED)
    return {"step": step, "count": level.considered, "cut": cut, "rows": rows}

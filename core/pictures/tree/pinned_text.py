"""The text of the pinned run, A, against the current one's, B."""

from dataclasses import dataclass
from itertools import accumulate

from ...decoding import Hypothesis
from ...decoding.notation import from_log
from ...errors import Message
from .texts import SHOWN_PROMPT, Captions, Speller, shared_length


@dataclass(frozen=True)
class Written:
    speller: Speller
    path: Hypothesis


def parting(a: Written, b: Written) -> int | None:
    """The first of B's tokens, counting from 1, with which its text leaves A's.

    It is 0 if the prompts already differ, and None if the texts are the same. The two may come
    from different vocabularies, so their characters are compared and not their ids.
    """
    text_a, text_b = ("".join(_parts(run)) for run in (a, b))
    if text_a == text_b:
        return None
    shared = shared_length(text_a, text_b)
    edges_a = set(accumulate(map(len, _parts(a))))
    edges_b = enumerate(accumulate(map(len, _parts(b))), 1)
    return max((count for count, at in edges_b if at <= shared and at in edges_a), default=0)


def record(a: Written, b: Written, captions: Captions) -> dict[str, object]:
    """For `pinned_text.js`: each text as its shared start and its own rest."""
    step = parting(a, b)
    shared = len("".join(_parts(b)[:step]))
    if step is None:
        caption = Message("A and B write the same text.")
    elif step == 0:
        caption = Message("A and B start from different prompts.")
    elif shared in (len("".join(_parts(a))), len("".join(_parts(b)))):
        caption = Message("A and B write the same, until the shorter one ends.")
    else:
        caption = Message("A and B part at step {step}.", step=step)
    hidden = 0 if step == 0 else max(len(b.speller.prompt) - SHOWN_PROMPT, 0)

    def text(run: Written) -> dict[str, str]:
        whole = "".join(_parts(run))
        start = ("…" if hidden else "") + whole[hidden:shared]
        return {"shared": start, "own": whole[shared:], "total": from_log(run.path.log_prob)}

    return {"a": text(a), "b": text(b), "caption": captions.add(caption), "step": step}


def _parts(run: Written) -> list[str]:
    return [run.speller.prompt, *run.speller.pieces(run.path.tokens)]

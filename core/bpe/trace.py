"""The real encoder, stopped after every step so that its list and heap can be looked at."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Ids
from ..errors import UserError
from .alphabet import cut
from .heap import Heap
from .heap_encoder import MERGED, POSITION_BITS, link, new_list, take_step
from .ranks import NONE
from .tokenizer import Tokenizer

LONGEST_TEXT = 1000
HEAP_SHOWN = 7  # three levels
FOREVER = 2**31 - 1

Kind = Literal["linked", "merged", "left_absorbed", "pair_changed"]
_OUTCOMES: tuple[Kind, ...] = ("merged", "left_absorbed", "pair_changed")


class Entry(NamedTuple):
    """An adjacent pair. Its rank is NONE if no merge joins it, and then it is never pushed."""

    rank: int
    position: int  # of the left token's first symbol, within its piece
    left: int
    right: int


class Span(NamedTuple):
    """A token covers symbols[start:stop] of the text while born <= step < dies."""

    start: int
    stop: int
    token: int
    born: int
    dies: int = FOREVER


@dataclass(frozen=True)
class Step:
    kind: Kind
    piece: int
    heap: tuple[Entry, ...]  # the top of the heap after the step, in array order
    heap_size: int
    popped: Entry | None = None
    found: tuple[int, ...] = ()  # the tokens that stood where a stale entry pointed
    neighbours: tuple[Entry, ...] = ()  # the pairs that a merge made


@dataclass(frozen=True)
class Trace:
    characters: tuple[str, ...]  # by symbol; empty for a byte that continues a character
    piece_starts: tuple[int, ...]  # in symbols, and then the end
    spans: tuple[Span, ...]  # by start
    steps: tuple[Step, ...]

    @property
    def ids(self) -> list[int]:
        return [span.token for span in self.spans if span.dies == FOREVER]


def trace_encoding(tokenizer: Tokenizer, text: str) -> Trace:
    """Encode a short text piece by piece: one step links a piece, and one follows each pop."""
    if len(text) > LONGEST_TEXT:
        raise UserError(
            "The text is too long to step through. Cut it to {most:,} characters.",
            most=LONGEST_TEXT,
        )
    pieces = cut(text, tokenizer.unit)
    symbols = tokenizer.alphabet.symbols(pieces)
    characters: list[str] = []
    starts, spans, steps = [0], list[Span](), list[Step]()
    for piece, number in enumerate(pieces.order.tolist()):
        spelling = pieces.spellings[pieces.offsets[number] : pieces.offsets[number + 1]].tobytes()
        characters += _characters(spelling, tokenizer)
        ids = symbols.ids[symbols.offsets[number] : symbols.offsets[number + 1]]
        new_steps = _steps(tokenizer, ids, piece)
        spans += _spans(tokenizer, ids, new_steps, starts[-1], len(steps))
        steps += new_steps
        starts.append(len(characters))
    return Trace(tuple(characters), tuple(starts), tuple(sorted(spans)), tuple(steps))


def spans_by_merge(tokenizer: Tokenizer, trace: Trace) -> list[Span]:
    """The same spans on training's clock: at step k, the text as the first k merges cut it."""

    def merges_needed(step: int) -> int:
        popped = None if step == FOREVER else trace.steps[step].popped
        return FOREVER if popped is None else popped.rank + 1

    first = len(tokenizer.alphabet)
    return [
        span._replace(born=max(span.token - first + 1, 0), dies=merges_needed(span.dies))
        for span in trace.spans
    ]


def _characters(spelling: bytes, tokenizer: Tokenizer) -> list[str]:
    characters = []
    for character in spelling.decode("utf-8", "surrogatepass"):
        size = len(character.encode("utf-8", "surrogatepass")) if tokenizer.unit == "byte" else 1
        characters += [character] + [""] * (size - 1)
    return characters


def _steps(tokenizer: Tokenizer, symbols: Ids, piece: int) -> list[Step]:
    nodes, heap = new_list(len(symbols))
    link(tokenizer.ranks, symbols, nodes, heap)
    steps = [Step("linked", piece, _top(tokenizer, heap), int(heap.used[0]))]
    while heap.used[0]:
        popped = steps[-1].heap[0]
        outcome = take_step(tokenizer.ranks, nodes, heap)
        found = () if outcome == MERGED else _tokens_at(nodes, popped.position)
        neighbours = _neighbours(tokenizer, nodes, popped.position) if outcome == MERGED else ()
        after = _top(tokenizer, heap), int(heap.used[0])
        steps.append(Step(_OUTCOMES[outcome], piece, *after, popped, found, neighbours))
    return steps


def _top(tokenizer: Tokenizer, heap: Heap) -> tuple[Entry, ...]:
    keys = heap.entries["key"][: min(heap.used[0], HEAP_SHOWN)].tolist()
    places = (divmod(key, 1 << POSITION_BITS) for key in keys)
    return tuple(Entry(rank, at, *tokenizer.pairs[rank].tolist()) for rank, at in places)


def _tokens_at(nodes: NDArray[Any], position: int) -> tuple[int, ...]:
    """The token at a position and the one after it, so far as they exist."""
    token, _, following = nodes[position].tolist()
    if token == NONE:
        return ()
    return (token,) if following == NONE else (token, int(nodes[following]["token"]))


def _neighbours(tokenizer: Tokenizer, nodes: NDArray[Any], position: int) -> tuple[Entry, ...]:
    entries = []
    for at in (int(nodes[position]["previous"]), position):
        if at != NONE and len(pair := _tokens_at(nodes, at)) == 2:
            ranks = np.flatnonzero(tokenizer.pairs[:, 0] == pair[0])
            ranks = ranks[tokenizer.pairs[ranks, 1] == pair[1]]
            entries.append(Entry(int(ranks[0]) if len(ranks) else NONE, at, *pair))
    return tuple(entries)


def _spans(
    tokenizer: Tokenizer, symbols: Ids, steps: list[Step], offset: int, first_step: int
) -> list[Span]:
    alive = {at: Span(at, at + 1, token, 0) for at, token in enumerate(symbols.tolist(), offset)}
    ended = []
    for now, step in enumerate(steps, first_step):
        if step.kind == "merged" and step.popped is not None:
            left = alive[offset + step.popped.position]
            right = alive.pop(left.stop)
            ended += [left._replace(dies=now), right._replace(dies=now)]
            token = len(tokenizer.alphabet) + step.popped.rank
            alive[left.start] = Span(left.start, right.stop, token, now)
    return ended + list(alive.values())

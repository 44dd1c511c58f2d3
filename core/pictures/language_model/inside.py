"""The record of `inside.js`: a column for each token, and a step for each stage of the network."""

import numpy as np

from ...arrays import Floats, Longs
from ...decoding.scores import best_first
from ...lm import END_LABEL
from ...lm.inside import ForwardPass, Inside, Reading
from ..picture import Picture
from ..record import pack
from .labels import LABELS

ROW_NUMBERS = 12  # of each embedding row
NUMBERS = 4  # of each later vector
HEAD_NUMBERS = 3  # of each query, key and value
STRIP_NUMBERS = 32  # of a shared token's two vectors, as colours
DIALS = 3
LIKELIEST = 5
FIRST_ATTENTION = 2  # the step after embedding and position


def picture(inside: Inside) -> Picture:
    reading, last = inside.reading, inside.reading.last
    layers, heads, _, head_size = last.queries.shape
    pairs = zip(reading.passes, inside.with_all_heads.passes, strict=True)
    record = {
        "tokens": reading.tokens,
        "ids": reading.ids,
        "opensWithEnd": reading.tokens[0] == END_LABEL,
        "leftOut": reading.left_out,
        "focus": _focus(inside),
        "layers": layers,
        "heads": heads,
        "headSize": head_size,
        "width": last.embeddings.shape[1],
        "hidden": last.hidden_width,
        "vocabulary": last.logits.shape[1],
        "isOff": last.is_off.tolist(),
        "dials": _dials(last),
        "steps": inside.steps,
        "surprise": reading.surprise,
        "passes": [_numbers(inside, *pair) for pair in pairs],
        "other": inside.other and _other(inside, inside.other),
    }
    return Picture(
        "inside",
        pack(record),
        last_step=2 * layers + 2,
        counts_from=1,
        opens=FIRST_ATTENTION,
        labels=LABELS,
        seconds=2.5,
    )


def _numbers(inside: Inside, forward: ForwardPass, all_heads: ForwardPass) -> dict[str, object]:
    states = forward.states[..., :NUMBERS]
    embeddings = forward.embeddings[:, :ROW_NUMBERS]
    probs, probs_with_all = np.exp(forward.log_probs), np.exp(all_heads.log_probs)
    # With a head off, list the tokens that are likely with it or without it.
    likeliest = np.array([best_first(row, LIKELIEST) for row in np.maximum(probs, probs_with_all)])
    order = np.argsort(-np.take_along_axis(probs, likeliest, 1), kind="stable")
    likeliest = np.take_along_axis(likeliest, order, 1)
    return {
        "embeddings": embeddings,
        "states": states,
        "changes": np.diff(states, axis=0, prepend=embeddings[None, :, :NUMBERS]),
        "queries": forward.queries[..., :HEAD_NUMBERS],
        "keys": forward.keys[..., :HEAD_NUMBERS],
        "values": forward.values[..., :HEAD_NUMBERS],
        "mixed": forward.mixed[..., :HEAD_NUMBERS],
        "scores": forward.scores,
        "attention": forward.attention,
        "guesses": _labels(inside, forward.guesses),
        "guessProbs": forward.guess_probs,
        "next": _labels(inside, likeliest),
        "nextLogits": np.take_along_axis(forward.logits, likeliest, 1),
        "nextProbs": np.take_along_axis(probs, likeliest, 1),
        "nextProbsWithAll": np.take_along_axis(probs_with_all, likeliest, 1),
    }


def _labels(inside: Inside, ids: Longs) -> list[list[str]]:
    return [[inside.label(token) for token in row] for row in ids.tolist()]


def _dials(forward: ForwardPass) -> list[dict[str, object]] | None:
    """A fast, a slower and a slow pair, with its angle in degrees at each position."""
    if (angles := forward.rotary_angles) is None:
        return None
    positions = np.arange(len(forward.embeddings))
    pairs = range(0, len(angles), max(len(angles) // 5, 1))[:DIALS]
    return [{"pair": pair + 1, "degrees": np.degrees(positions * angles[pair])} for pair in pairs]


def _other(inside: Inside, other: Reading) -> dict[str, object]:
    return {
        "tokens": other.tokens,
        "shared": {
            place: {
                "there": there,
                "cosines": inside.cosines(place),
                "strips": np.stack([_strip(inside.reading, place), _strip(other, there)]),
            }
            for place, there in inside.shared_tokens.items()
        },
    }


def _strip(reading: Reading, place: int) -> Floats:
    """A vector's first numbers, over their usual size, so that every stage fills the colours."""
    vectors = reading.vectors(place)
    sizes = np.maximum(np.abs(vectors).mean(axis=-1, keepdims=True), 1e-20)
    return (vectors[..., :STRIP_NUMBERS] / sizes).astype(np.float32)


def _focus(inside: Inside) -> int:
    """The token that is selected at first: the longest shared word, or one that is in sight."""
    tokens = inside.reading.tokens

    def letters(place: int) -> int:
        return sum(map(str.isalpha, tokens[place].removesuffix("</w>")))

    shared = [place for place in inside.shared_tokens if letters(place)]
    in_sight = [place for place in shared if 3 <= place <= 10]
    return max(in_sight or shared, key=letters, default=min(len(tokens) - 1, 8))

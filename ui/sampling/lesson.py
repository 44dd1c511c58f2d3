"""The Sampling page's lesson."""

from typing import Any

from core.errors import Message
from ui.frame.card import Card, Lesson
from ui.frame.kinds import Setting
from ui.frame.settings import PINNED
from ui.sampling.settings import (
    LENGTH,
    MIN_P,
    REPETITION_PENALTY,
    SAMPLING_VIEW,
    TEMPERATURE,
    TOP_K,
    TOP_P,
)
from ui.shared.decoding.settings import EXAMPLE, MODEL

_UNFILTERED: dict[Setting[Any], object] = {MODEL: "words", TEMPERATURE: 1.0, TOP_K: 0, TOP_P: 1.0}
_GREEDY: dict[Setting[Any], object] = _UNFILTERED | {TEMPERATURE: 0.0, LENGTH: 40}

LESSON = Lesson(
    idea=Message(
        "The likeliest text is often dull, so chat models **sample**: they draw each token at "
        "random, by its probability. **Temperature** sharpens or flattens the odds, and **top-k** "
        "and **top-p** cut off the long tail of unlikely tokens before the draw."
    ),
    cards=[
        Card(
            "nucleus",
            Message("Top-p keeps just enough"),
            Message(
                "0.6 + 0.3 reaches p = 0.9, so the third token is cut, and the other two are "
                "scaled up to 0.67 and 0.33."
            ),
            _UNFILTERED | {MODEL: "table", EXAMPLE: "nucleus", TOP_P: 0.9},
            in_chinese={EXAMPLE: "nucleus-zh"},
        ),
        Card(
            "hot",
            Message("A high temperature lifts the tail"),
            Message(
                "At temperature 2.5 the entropy jumps, and “all others” outweigh the ten likeliest "
                "tokens together. Set top-k to 5 to tame it."
            ),
            _UNFILTERED | {TEMPERATURE: 2.5},
            any_text=True,
        ),
        Card(
            "minp",
            Message("Min-p follows the favourite"),
            Message(
                "Min-p 0.2 cuts every token below a fifth of the best one's probability. Step "
                "forward: it keeps few tokens where the model is sure, and more where it is not."
            ),
            _UNFILTERED | {MIN_P: 0.2},
            any_text=True,
        ),
        Card(
            "cold",
            Message("Temperature 0 is greedy"),
            Message("One token owns the whole line from 0 to 1. Draw again: nothing changes."),
            _UNFILTERED | {TEMPERATURE: 0.0},
            any_text=True,
        ),
        Card(
            "tally",
            Message("Many draws follow the probabilities"),
            Message(
                "One draw is a surprise, but 1,000 follow the probabilities: no token's share is "
                "off by more than 5 points."
            ),
            _UNFILTERED | {SAMPLING_VIEW: "tally"},
            any_text=True,
        ),
        Card(
            "compare",
            Message("Likely, or varied?"),
            Message(
                "Greedy runs in a circle, which is called **degeneration**, and writes the same "
                "text on every run. The sampled texts repeat less, and are far more diverse."
            ),
            {MODEL: "words", SAMPLING_VIEW: "compare", TEMPERATURE: 1.0},
            any_text=True,
        ),
        Card(
            "penalty",
            Message("A penalty breaks the circle"),
            Message(
                "At temperature 0, run A repeats itself. Run B lowers every token that the text "
                "already has, marked ↓, and so finds new words."
            ),
            {**_GREEDY, REPETITION_PENALTY: 3.0, PINNED: _GREEDY},
            any_text=True,
        ),
    ],
    formula=r"p_i = \frac{e^{z_i / T}}{\sum_j e^{z_j / T}} \qquad H = -\sum_i p_i \log_2 p_i",
    formula_in_words=Message(
        "The logits z, the model's raw scores, are divided by the temperature T, and the softmax "
        "turns them into probabilities. Top-k, top-p and min-p then set the tail to 0 and rescale "
        "the rest to sum 1. The entropy H says how open the choice still is."
    ),
    code=[
        "core.decoding.distribution:next_distribution",
        "core.decoding.distribution:nucleus",
        "core.decoding.repeats:penalise",
        "core.decoding.sampling:sample",
    ],
)

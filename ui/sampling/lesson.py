"""The Sampling page's lesson."""

from typing import Any

from core.errors import Message
from ui.frame.card import Card, Lesson
from ui.frame.kinds import Setting
from ui.sampling.settings import LENGTH, SAMPLING_VIEW, TEMPERATURE, TOP_K, TOP_P
from ui.shared.decoding.settings import EXAMPLE, MODEL

_UNFILTERED: dict[Setting[Any], object] = {MODEL: "words", TEMPERATURE: 1.0, TOP_K: 0, TOP_P: 1.0}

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
        ),
        Card(
            "hot",
            Message("Heat wakes the tail"),
            Message(
                "At temperature 2.5 the entropy jumps, and “all others” outweigh the ten likeliest "
                "tokens together. Set top-k to 5 to tame it."
            ),
            _UNFILTERED | {TEMPERATURE: 2.5},
        ),
        Card(
            "cold",
            Message("Temperature 0 is greedy"),
            Message("One token owns the whole line from 0 to 1. Draw again: nothing changes."),
            _UNFILTERED | {TEMPERATURE: 0.0},
        ),
        Card(
            "tally",
            Message("Chance keeps its promises"),
            Message(
                "One draw is a surprise, but 1,000 follow the probabilities: no token's share is "
                "off by more than 5 points."
            ),
            _UNFILTERED | {SAMPLING_VIEW: "tally"},
        ),
        Card(
            "compare",
            Message("Likely, or varied?"),
            Message(
                "Greedy runs in a circle and writes the same text on every run. The sampled texts "
                "repeat themselves less, and are far more diverse."
            ),
            {MODEL: "words", SAMPLING_VIEW: "compare", TEMPERATURE: 1.0, LENGTH: 36},
        ),
    ],
    formula=r"p_i = \frac{e^{z_i / T}}{\sum_j e^{z_j / T}} \qquad H = -\sum_i p_i \log_2 p_i",
    formula_in_words=Message(
        "The logits z are divided by the temperature T before the softmax. Top-k and then top-p "
        "set the tail to 0 and renormalise. The entropy H says how open the choice still is."
    ),
    code=[
        "core.decoding.distribution:next_distribution",
        "core.decoding.distribution:nucleus",
        "core.decoding.sampling:sample",
    ],
)

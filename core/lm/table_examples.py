"""The worked examples: tables whose searches can be checked by hand."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from . import END_LABEL
from .table import Row, TableModel


@dataclass(frozen=True)
class Example:
    """A table, and the search that makes its point."""

    weights: Mapping[str, Mapping[str, float]]  # the first context is the prompt
    width: int
    steps: int
    separator: str = " "

    @property
    def rows(self) -> list[Row]:
        return [
            Row(after, token, weight)
            for after, followers in self.weights.items()
            for token, weight in followers.items()
        ]

    def model(self) -> TableModel:
        return TableModel(self.rows, separator=self.separator)


EXAMPLES = {
    # Greedy takes 吃 and ends on 0.20; the runner-up 学 leads to 0.36.
    "like-zh": Example(
        {
            "我喜欢": {"吃": 0.5, "学": 0.4, "睡": 0.1},
            "吃": {"饭": 0.4, "面": 0.35, "菜": 0.25},
            "学": {"习": 0.9, "画": 0.1},
            "睡": {"觉": 1.0},
        },
        width=2,
        steps=2,
        separator="",
    ),
    "like-en": Example(
        {
            "I like": {"eating": 0.5, "learning": 0.4, "sleeping": 0.1},
            "eating": {"rice": 0.4, "noodles": 0.35, "greens": 0.25},
            "learning": {"things": 0.9, "art": 0.1},
            "sleeping": {"late": 1.0},
        },
        width=2,
        steps=2,
    ),
    # Rows that do not sum to 1: a search needs only scores.
    "sine": Example(
        {
            str(last): {str(token): 0.45 * math.sin(last + token) + 0.5 for token in range(5)}
            for last in (1, 0, 2, 3, 4)
        },
        width=3,
        steps=4,
    ),
    # Ending at once scores 0.40 and "a", then the end, 0.36: a length penalty turns it round.
    "ending": Example(
        {"start": {END_LABEL: 0.4, "a": 0.6}, "a": {END_LABEL: 0.6, "a": 0.4}}, width=2, steps=2
    ),
    "ending-zh": Example(
        {"他笑了": {END_LABEL: 0.4, "哈": 0.6}, "哈": {END_LABEL: 0.6, "哈": 0.4}},
        width=2,
        steps=2,
        separator="",
    ),
    # Width 2 drops "cat sat" (0.144) for two "dog" prefixes (0.175), which then fade.
    "wider": Example(
        {
            "The": {"cat": 0.4, "dog": 0.35, "owl": 0.25},
            "cat": {"sat": 0.36, "ran": 0.32, "hid": 0.32},
            "dog": {"dug": 0.5, "ate": 0.5},
            "owl": {"ate": 0.5, "hid": 0.5},
            "sat": {"down": 1.0},
            "ran": {"off": 0.5, "home": 0.5},
            "hid": {"away": 0.5, "there": 0.5},
            "dug": {"holes": 0.6, "deep": 0.4},
            "ate": {"meat": 0.55, "fast": 0.45},
        },
        width=2,
        steps=3,
    ),
    "wider-zh": Example(
        {
            "那只": {"猫": 0.4, "狗": 0.35, "鸟": 0.25},
            "猫": {"坐": 0.36, "跑": 0.32, "躲": 0.32},
            "狗": {"挖": 0.5, "吃": 0.5},
            "鸟": {"吃": 0.5, "躲": 0.5},
            "坐": {"下": 1.0},
            "跑": {"开": 0.5, "远": 0.5},
            "躲": {"起来": 0.5, "雨": 0.5},
            "挖": {"洞": 0.6, "土": 0.4},
            "吃": {"肉": 0.55, "饭": 0.45},
        },
        width=2,
        steps=3,
        separator="",
    ),
    # One row, for top-p: 0.6 + 0.3 must count as 0.9.
    "nucleus": Example(
        {"The sky is": {"blue": 0.6, "grey": 0.3, "falling": 0.1}}, width=2, steps=1
    ),
    "nucleus-zh": Example(
        {"天空是": {"蓝的": 0.6, "灰的": 0.3, "绿的": 0.1}}, width=2, steps=1, separator=""
    ),
}

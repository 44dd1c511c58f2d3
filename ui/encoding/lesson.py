"""The guide to the Encoding page."""

from core.errors import Message
from ui.encoding.settings import (
    CHINESE_EXAMPLES,
    EXAMPLES,
    RULES,
    RULES_TEXT,
    SOURCE,
    STEP,
    TEXTS,
    VIEW,
)
from ui.frame.card import Card, Lesson
from ui.frame.settings import SAMPLE
from ui.shared.settings import SENTENCE
from ui.shared.tokenizer.settings import UNIT, VOCABULARY

LESSON = Lesson(
    idea=Message(
        "Encoding counts nothing: it replays the merges in the order they were learned, their "
        "**rank**. The tokens stand in a **doubly linked list**, so a merge moves nothing. "
        "The pairs that have a rule wait in a **min-heap**, so the next merge is always on top. "
        "A merge can spoil entries that still wait; they are dropped when their turn comes."
    ),
    cards=(
        Card(
            "highest",
            Message("Rank decides, not reading order"),
            Message(
                "h + i comes first in the word but is merged last. Step on: e + s makes a new "
                "pair, es + t, which overtakes it. The result is hi g h est."
            ),
            {SOURCE: "typed", RULES: EXAMPLES["highest"], RULES_TEXT: "highest"},
            {RULES: CHINESE_EXAMPLES["我们用计算机"], RULES_TEXT: "我们用计算机"},
        ),
        Card(
            "stale",
            Message("A stale entry"),
            Message(
                "b + c has been merged. The entry a + b is still on the heap, but a's neighbour is "
                "now bc. Step on: it is dropped. Merging it would wrongly give abc, not a bc."
            ),
            {SOURCE: "typed", RULES: EXAMPLES["abc"], RULES_TEXT: "abc", STEP: 1},
            {RULES: CHINESE_EXAMPLES["大学生"], RULES_TEXT: "大学生"},
        ),
        Card(
            "overlap",
            Message("Overlaps go left to right"),
            Message(
                "With the one rule a + a, the leftmost pair goes first. "
                "Press play: aaa becomes aa a, and aaaa becomes aa aa."
            ),
            {SOURCE: "typed", RULES: "(a,a)", RULES_TEXT: "aaa aaaa"},
            {RULES: "(哈,哈)", RULES_TEXT: "哈哈哈 哈哈哈哈"},
        ),
        Card(
            "bytes",
            Message("Bytes can spell anything"),
            Message(
                "With no merge at all, these characters take 14 bytes and decode exactly. "
                "In Settings, start from characters instead: they all become unknown."
            ),
            {SAMPLE: "hug", UNIT: "byte", VOCABULARY: 256, SENTENCE: "龘👩‍💻", STEP: 100},
            {SAMPLE: "hug-zh"},
        ),
        Card(
            "cost",
            Message("The same sentence, two prices"),
            Message(
                "A tokenizer is cheap only on text like its corpus. Ours, trained on English "
                "bytes, needs more tokens for the Chinese sentence than for the English one."
            ),
            {SAMPLE: "en", UNIT: "byte", VIEW: "compare", TEXTS: "languages"},
            {SAMPLE: "zh"},
        ),
        Card(
            "judge",
            Message("How large must the vocabulary be?"),
            Message(
                "On text that it never saw, our BPE fits more characters into a token as its "
                "vocabulary grows, but gains less and less. Each real tokenizer that you download "
                "is a level line: see where the curve crosses it."
            ),
            {VIEW: "compare", TEXTS: "whole"},
            any_text=True,
        ),
    ),
    formula=r"i^{*} = \arg\min_{i}\ \bigl(\operatorname{rank}(t_i, t_{i+1}),\ i\bigr)",
    formula_in_words=Message(
        "Merge the adjacent pair with the lowest rank, and the leftmost of equals. A merge pushes "
        "at most two entries, so n symbols take O(n log n) time."
    ),
    code=("core.bpe.textbook:encode",),
    fast=(
        "core.bpe.heap_encoder:take_step",
        "core.bpe.longest_match:encode_by_matching",
        "core.bpe.longest_match:stay_apart",
    ),
    why_fast=Message(
        "The app compiles this loop, and encodes each distinct word only once. On a long text it "
        "skips the merges: it takes the longest token that matches, and backs up if the heap "
        "would have cut that border differently."
    ),
)

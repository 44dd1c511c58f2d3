"""The guide to the Merges page."""

from typing import Any

from core.errors import Message
from ui.frame.card import Card, Lesson
from ui.frame.kinds import Setting
from ui.frame.settings import PINNED, SAMPLE
from ui.merges.settings import VIEW
from ui.shared.settings import SENTENCE
from ui.shared.tokenizer.settings import CHOICES, STEP, UNIT, VOCABULARY


def _sizes(sample: str, sentence: str) -> dict[Setting[Any], object]:
    run: dict[Setting[Any], object] = {SAMPLE: sample, UNIT: "byte"}
    pinned = run | {VOCABULARY: 256 + 500}
    return run | {VOCABULARY: 256 + 8000, SENTENCE: sentence, PINNED: pinned}


LESSON = Lesson(
    idea=Message(
        "A model needs a fixed list of tokens. Whole words are too many, and single characters say "
        "too little. **Byte-pair encoding (BPE)** finds a middle way: start from single symbols, "
        "join the most frequent adjacent pair into a new token, and repeat. Common words end up as "
        "one token, and rare ones are spelled from parts."
    ),
    cards=(
        Card(
            "hug",
            Message("Count the pairs"),
            Message(
                "hug ×5, pug ×5, pun ×12. The pair p + u occurs in two of the words, so it wins "
                "with 17. Step on: the next merge is a tie at 12."
            ),
            {SAMPLE: "hug", SENTENCE: "hug pug pun", STEP: 1},
            {SAMPLE: "hug-zh", SENTENCE: "中学生 大学生 大学城"},
        ),
        Card(
            "by-hand",
            Message("Choose the merges yourself"),
            Message(
                "The order un, pun, ug looks natural. It leaves 54 tokens, where BPE's three "
                "merges leave 47. Start again and try your own."
            ),
            {SAMPLE: "hug", VIEW: "hand", CHOICES: "6-4.5-7.6-2"},
            {SAMPLE: "hug-zh", CHOICES: "5-3.4-7.5-6"},
        ),
        Card(
            "affixes",
            Message("Prefixes and endings emerge"),
            Message(
                "Nobody taught BPE any grammar, yet it has found un-, -ing, -ful and -est. "
                "Click a token to see the words that it occurs in."
            ),
            {
                SAMPLE: "en",
                UNIT: "byte",
                VOCABULARY: 2000,
                SENTENCE: "unpack unseen playful playing greenest kindest",
                STEP: 2000,
            },
            {
                SAMPLE: "zh",
                UNIT: "char",
                VOCABULARY: 3000,
                SENTENCE: "学生们、老师们、医生们、动物们",
            },
        ),
        Card(
            "bytes",
            Message("Three bytes become 学"),
            Message(
                "In UTF-8, 学 is the bytes E5 AD A6. Press play: merges first build the character, "
                "and later the word 学习 (to study)."
            ),
            {SAMPLE: "zh", UNIT: "byte", VOCABULARY: 500, SENTENCE: "学习"},
        ),
        Card(
            "held-out",
            Message("Late merges only memorise"),
            Message(
                "Held-out text is kept out of training. Early merges shorten both texts alike. "
                "Later ones join ever rarer pairs, so the training text pulls ahead."
            ),
            {SAMPLE: "tales-en", VIEW: "held-out", VOCABULARY: 24_000},
            {SAMPLE: "tales-zh"},
            any_text=True,
        ),
        Card(
            "sizes",
            Message("500 against 8,000 merges"),
            Message(
                "A stops after 500 merges, and spells rarer words from parts. B may make 8,000, so "
                "its tokens are longer and a text needs fewer. Every token of A is in B too."
            ),
            _sizes("python", "Python programs usually import several standard modules."),
            _sizes("zh", "孩子们每天都在学校里认真学习。"),
            any_text=True,
        ),
    ),
    formula=r"(a, b)^{*} = \arg\max_{(a,\,b)} \sum_{w} f(w)\; n_{w}(a, b)",
    formula_in_words=Message(
        "For each distinct word w, count the places n where a stands just before b, and multiply "
        "by the word's frequency f. The pair with the highest sum is merged."
    ),
    code=("core.bpe.textbook:train", "core.bpe.textbook:count_pairs", "core.bpe.textbook:merge"),
    fast=("core.bpe.merge_loop:merge_best_pairs", "core.bpe.merge_loop:merge_pair"),
    why_fast=Message(
        "The textbook version counts every pair again after each merge. The app counts once, "
        "remembers where each pair stands, and updates only the neighbours of the merged pair."
    ),
)

"""Home's lesson: the whole trail, and what a corpus is like."""

from core.errors import Message
from ui.frame.card import Card, Lesson
from ui.frame.settings import SAMPLE
from ui.home.settings import CORPUS_FIRST, PLOT
from ui.shared.settings import SENTENCE

LESSON = Lesson(
    idea=Message(
        "A model cannot read. Its text, the **corpus**, is cut into **tokens**, and each token "
        "becomes a **vector** of numbers. A **language model** gives every possible next token a "
        "probability, and **decoding** picks one after another to write new text. "
        "Everything here is learned from the corpus that you choose."
    ),
    cards=(
        Card(
            "synonyms",
            Message("Meaning from company"),
            Message(
                "Nobody told the model that a sofa is a couch. They stand among the same words, "
                "so in row 3 each is the other's nearest word."
            ),
            {SENTENCE: "My friend napped on the sofa and the couch."},
            in_chinese={SENTENCE: "我喜欢吃西红柿，也喜欢吃番茄。"},
        ),
        Card(
            "unseen",
            Message("A word that the corpus lacks"),
            Message(
                "“Unkingly” is not in the corpus. Tokens still spell it from pieces, "
                "but models of whole words give it no vector and no probability."
            ),
            {SENTENCE: "The queen called the king unkingly."},
            in_chinese={SENTENCE: "国王喜欢学习语言学。"},
        ),
        Card(
            "context",
            Message("Context narrows the choice"),
            Message(
                "In row 4, “king” is a long shot, since many words could come there. "
                "After “wore his”, “crown” is better than one in five."
            ),
            {SENTENCE: "The king wore his crown."},
            in_chinese={SENTENCE: "国王戴上了王冠。"},
        ),
        Card(
            "zipf",
            Message("A few words do most of the work"),
            Message(
                "The counts fall along a nearly straight line (Zipf's law). Many of the "
                "different words occur only once, which is why tokenizers work with pieces."
            ),
            {SAMPLE: "tales-en", PLOT: "zipf", CORPUS_FIRST: True},
            in_chinese={SAMPLE: "tales-zh"},
            any_text=True,
        ),
    ),
    formula=r"P(w_1 \dots w_n) = \prod_{i=1}^{n} P(w_i \mid w_1 \dots w_{i-1})",
    formula_in_words=Message(
        "A sentence's probability is the product of the numbers in row 4: each word's chance, "
        "given the words before it. The model here is an n-gram: it looks back only a few "
        "words, and counts what followed them in the corpus."
    ),
    code=("core.stages:predictions_of", "core.stages:continuations_of"),
)

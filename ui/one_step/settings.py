"""The One step page's settings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from core.embeddings.textbook.examples import PIECES, SENTENCES, SYNONYMS
from core.embeddings.textbook.toy import LONGEST_WORD
from core.errors import Message
from ui.frame.kinds import Choice, Flag, Inputs, Number, Text, position
from ui.frame.settings import LANGUAGE


@dataclass(frozen=True, eq=False, kw_only=True)
class Word(Choice):
    """One of the words of a text. The page supplies the options, as they follow the text."""

    options: Mapping[str, Message | str] = field(default_factory=dict)

    def parse(self, text: str) -> str:
        if len(text) > LONGEST_WORD:
            raise ValueError(text)
        return text


def _by_language(english: str, chinese: str) -> Callable[[Inputs], str]:
    return lambda workspace: chinese if workspace.get(LANGUAGE) == "zh" else english


VIEW = Choice(
    "mechanism",
    Message("View"),
    "step",
    options={
        "onehot": Message("One-hot"),
        "lookup": Message("Lookup"),
        "step": Message("One step"),
        "hundred": Message("100 steps"),
        "negatives": Message("Negative sampling"),
        "fasttext": "fastText",
        "growth": Message("N-gram count"),
    },
)
RADIUS = Number(
    "toy-window",
    Message("Window"),
    2,
    low=1,
    high=3,
    help=Message("How many words on each side count as context."),
)

# One-hot and Lookup
SYNONYM_EXAMPLE = Choice(
    "synonyms",
    Message("Example"),
    _by_language("sofa", "tomato"),
    options={code: " · ".join(example.pair) for code, example in SYNONYMS.items()},
)
TRAINING_TEXT = Text(
    "synonym-text",
    Message("Text to learn from"),
    lambda workspace: SYNONYMS[workspace.get(SYNONYM_EXAMPLE)].text,
)
FIRST = Word(
    "word-a",
    Message("First word"),
    lambda workspace: SYNONYMS[workspace.get(SYNONYM_EXAMPLE)].pair[0],
)
SECOND = Word(
    "word-b",
    Message("Second word"),
    lambda workspace: SYNONYMS[workspace.get(SYNONYM_EXAMPLE)].pair[1],
)
DIMENSIONS = Number("toy-dim", Message("Numbers a word (d)"), 4, low=2, high=6)
FRAME = position("onehot-step")
LOOKED_UP = position("lookup-step")

# One step, 100 steps and Negative sampling
EXAMPLE = Choice(
    "toy",
    Message("Example"),
    _by_language("family", "family-zh"),
    options={code: example.text for code, example in SENTENCES.items()},
)
TEXT = Text(
    "toy-text",
    Message("A sentence or two"),
    lambda workspace: SENTENCES[workspace.get(EXAMPLE)].text,
)
CENTRE = Word(
    "toy-centre",
    Message("First centre word"),
    lambda workspace: SENTENCES[workspace.get(EXAMPLE)].centre,
)
RATE = Number(
    "toy-rate",
    Message("Learning rate"),
    0.2,
    low=0.05,
    high=0.3,
    step=0.05,
    help=Message("The size of each step: η in the update."),
)
NEGATIVES = Number("toy-negatives", Message("Noise words a step"), 2, low=1, high=5)
SAMPLED = Flag("toy-sampled", Message("Use negative sampling"), False)
PHASE = Number("toy-phase", Message("Step"), 0, low=0, high=1000)
SAMPLED_PHASE = Number("negatives-phase", Message("Step"), 0, low=0, high=1000)
STEPS_TAKEN = position("toy-steps")

# fastText
PIECES_EXAMPLE = Choice(
    "pieces",
    Message("Example"),
    _by_language("where", "where-zh"),
    options={code: example.text for code, example in PIECES.items()},
)
PIECES_TEXT = Text(
    "pieces-text",
    Message("A sentence or two"),
    lambda workspace: PIECES[workspace.get(PIECES_EXAMPLE)].text,
)
CUT_WORD = Word(
    "pieces-word",
    Message("Word to cut"),
    lambda workspace: PIECES[workspace.get(PIECES_EXAMPLE)].centre,
)


def _ngram_length(workspace: Inputs) -> int:
    """A Chinese character says about as much as several letters."""
    return 2 if any("\u4e00" <= letter <= "\u9fff" for letter in workspace.get(PIECES_TEXT)) else 3


SHORTEST = Number("pieces-min", Message("Shortest n-gram"), _ngram_length, low=1, high=6)
LONGEST = Number("pieces-max", Message("Longest n-gram"), _ngram_length, low=1, high=6)
PIECES_PHASE = position("pieces-step")

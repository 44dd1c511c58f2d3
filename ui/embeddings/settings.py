"""The Embeddings page's settings."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from core.corpus.stream import TokenStream
from core.embeddings import suited_options
from core.errors import Message
from ui.frame.kinds import Choice, Number, position
from ui.shared.word_map.settings import word

if TYPE_CHECKING:
    from ui.frame.workspace import Workspace


def training_stream(workspace: Workspace) -> TokenStream:
    # Results import settings, so these cannot be imported at the top.
    from ui.shared.corpus import folded_words
    from ui.shared.tokenizer.results import token_stream

    return token_stream(workspace) if workspace.get(TRAIN_ON) == "bpe" else folded_words(workspace)


def _suited(option: str) -> Callable[[Workspace], int]:
    """A default that follows the corpus."""
    return lambda workspace: int(
        getattr(workspace.run(suited_options, training_stream(workspace)), option)
    )


EMBEDDINGS_VIEW = Choice(
    "vectors",
    Message("View"),
    "map",
    options={
        "map": Message("Map"),
        "film": Message("Training film"),
        "analogies": Message("Analogies"),
        "axes": Message("Word axes"),
        "race": Message("Race"),
        "export": Message("Export"),
        "cases": Message("Hard cases"),
    },
)
METHOD = Choice(
    "vec_method",
    Message("Method"),
    "cbow",
    options={"cbow": "CBOW", "skipgram": "Skip-gram", "fasttext": "fastText"},
)
TRAIN_ON = Choice(
    "vec_units",
    Message("Train on"),
    "words",
    options={"words": Message("Words"), "bpe": Message("BPE tokens")},
)
VECTOR_SIZE = Number("vec_dim", Message("Numbers per vector"), _suited("dim"), low=2, high=300)
WINDOW = Number(
    "vec_window",
    Message("Window"),
    2,  # a narrow window groups words of a kind, a wide one words of a topic
    low=1,
    high=15,
    help=Message("How many words on each side count as context."),
)
NEGATIVES = Number(
    "vec_negatives",
    Message("Negative samples"),
    5,
    low=1,
    high=20,
    help=Message("How many random words each true word must be told apart from."),
)
MIN_COUNT = Number(
    "vec_min_count",
    Message("Minimum count"),
    _suited("min_count"),
    low=1,
    high=1000,
    per_corpus=True,
    help=Message("Rarer words get no vector."),
)
EPOCHS = Number(
    "vec_epochs", Message("Epochs"), _suited("epochs"), low=1, high=300, per_corpus=True
)
SHORTEST = Number(
    "vec_shortest", Message("Shortest n-gram"), _suited("shortest"), low=1, high=8, per_corpus=True
)
LONGEST = Number(
    "vec_longest", Message("Longest n-gram"), _suited("longest"), low=1, high=8, per_corpus=True
)

FILM_STEP = position("film_step")
FILM_PAIR = FILM_FIRST, FILM_SECOND = (
    word("film_a", Message("Follow this word")),
    word("film_b", Message("and this word")),
)
ANALOGY = ANALOGY_FROM, ANALOGY_MINUS, ANALOGY_PLUS = (
    word("analogy_from", Message("Take the word")),
    word("analogy_minus", Message("minus")),
    word("analogy_plus", Message("plus")),
)
AXES = AXIS_LEFT, AXIS_RIGHT, AXIS_BOTTOM, AXIS_TOP = (
    word("axis_left", Message("Left end")),
    word("axis_right", Message("Right end")),
    word("axis_bottom", Message("Bottom end")),
    word("axis_top", Message("Top end")),
)

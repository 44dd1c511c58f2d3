"""The Embeddings page's settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from core.embeddings.options import METHOD_NAMES, Options
from core.errors import Message
from ui.frame.kinds import Choice, Number, Setting, Text, position
from ui.frame.settings import SEED
from ui.frame.stamps import stamp
from ui.frame.workspace import Workspace
from ui.shared.settings import WORD_LIST
from ui.shared.word_map.settings import word


@dataclass(frozen=True, eq=False, kw_only=True)
class View(Choice):
    def parse(self, text: str) -> str:
        """Links may name two views that the page no longer has."""
        return super().parse({"axes": "analogies", "cases": "map"}.get(text, text))


EMBEDDINGS_VIEW = View(
    "vectors",
    Message("View"),
    "map",
    options={
        "map": Message("Map"),
        "film": Message("Training replay"),
        "analogies": Message("Analogies"),
        "race": Message("Race"),
        "export": Message("Export"),
    },
)
VECTOR_FILE = Text("vec_file", Message("Vectors from a file"), "", longest=200, per_corpus=True)


def views_of(workspace: Workspace) -> Mapping[str, Message | str]:
    """Vectors from a file have no training to replay or to race."""
    hidden = ("film", "race") if workspace.get(VECTOR_FILE) else ()
    return {code: name for code, name in EMBEDDINGS_VIEW.options.items() if code not in hidden}


def view_of(workspace: Workspace) -> str:
    view = workspace.get(EMBEDDINGS_VIEW)
    return view if view in views_of(workspace) else "map"


METHOD = Choice("vec_method", Message("Method"), Options.method, options=METHOD_NAMES)
TRAIN_ON = Choice(
    "vec_units",
    Message("Train on"),
    "words",
    options={"words": Message("Words"), "bpe": Message("BPE tokens")},
)

# Until the visitor sets one of these, `results.options` gives it a value that suits the corpus.
VECTOR_SIZE = Number("vec_dim", Message("Numbers per vector"), Options.dim, low=2, high=300)
WINDOW = Number(
    "vec_window",
    Message("Window"),
    Options.window,
    low=1,
    high=15,
    help=Message("How many words on each side count as context."),
)
NEGATIVES = Number(
    "vec_negatives",
    Message("Negative samples"),
    Options.negatives,
    low=1,
    high=50,
    help=Message("How many random words each true word must be told apart from."),
)
MIN_COUNT = Number(
    "vec_min_count",
    Message("Minimum count"),
    Options.min_count,
    low=1,
    high=1000,
    per_corpus=True,
    help=Message("Rarer words get no vector."),
)
EPOCHS = Number(
    "vec_epochs",
    Message("Epochs"),
    Options.epochs,
    low=1,
    high=300,
    per_corpus=True,
    help=Message("How many times the whole text is read."),
)
SHORTEST = Number(
    "vec_shortest",
    Message("Shortest n-gram"),
    Options.shortest,
    low=1,
    high=8,
    per_corpus=True,
    help=Message("An n-gram is a run of n characters within a word."),
)
LONGEST = Number(
    "vec_longest", Message("Longest n-gram"), Options.longest, low=1, high=8, per_corpus=True
)
OPTIONS = {
    "dim": VECTOR_SIZE,
    "epochs": EPOCHS,
    "window": WINDOW,
    "min_count": MIN_COUNT,
    "negatives": NEGATIVES,
}
NGRAM_LENGTHS = {"shortest": SHORTEST, "longest": LONGEST}
SHAPING: tuple[Setting[Any], ...] = (
    VECTOR_FILE,
    METHOD,
    TRAIN_ON,
    *OPTIONS.values(),
    *NGRAM_LENGTHS.values(),
    WORD_LIST,
    SEED,
)

COMPARISON_STEP = position("vec_compare_step")
FILM_STEP = position("film_step")
FILM_STAMP = stamp("film_of")
FILM_PAIR = FILM_FIRST, FILM_SECOND = (
    word("film_a", Message("Follow this word")),
    word("film_b", Message("and this word")),
)
ANALOGY = ANALOGY_FROM, ANALOGY_MINUS, ANALOGY_PLUS = (
    word("analogy_from", Message("Take the word")),
    word("analogy_minus", Message("minus")),
    word("analogy_plus", Message("plus")),
)

"""The word map's settings, shared by every page that shows one."""

import base64
from dataclasses import dataclass

import numpy as np

from core.errors import Message
from core.projection import MOST_POINTS
from ui.frame.kinds import Choice, Number, Setting, Text, position


@dataclass(frozen=True, eq=False)
class Rows(Setting[tuple[int, ...]]):
    """A set of a map's rows. It is written as one bit a row, so that it fits in a link."""

    def parse(self, text: str) -> tuple[int, ...]:
        bits = np.unpackbits(np.frombuffer(base64.b64decode(text, b"-_", validate=True), np.uint8))
        if len(bits) > MOST_POINTS:
            raise ValueError(text)
        return tuple(np.flatnonzero(bits).tolist())

    def write(self, value: tuple[int, ...]) -> str:
        bits = np.isin(np.arange(max(value, default=-1) + 1), value)
        return base64.b64encode(np.packbits(bits).tobytes(), b"-_").decode()


def word(key: str, label: Message) -> Text:
    """A typed word. While it is empty, the page picks one that suits the corpus."""
    return Text(key, label, "", longest=100, per_corpus=True)


MAP_WORD = word("map_word", Message("Find a word"))
PROJECTION = Choice("map", Message("Projection"), "tsne", options={"pca": "PCA", "tsne": "t-SNE"})
MAP_DIMS = Choice("map_dims", Message("Map dimensions"), "2", options={"2": "2D", "3": "3D"})
MAP_SIZE = Number("map_size", Message("Words on the map"), 500, low=2, high=MOST_POINTS)
MAP_WORDS = Choice(
    "map_words",
    Message("Which words"),
    "clustered",
    options={"clustered": Message("Best clustered"), "frequent": Message("Most frequent")},
    help=Message(
        "Best clustered: of twice as many frequent words, those with the closest neighbours."
    ),
)
MAP_COLOUR = Choice(
    "map_colour",
    Message("Colour by"),
    "cluster",
    options={"cluster": Message("Cluster"), "frequency": Message("Frequency")},
)
PERPLEXITY = Number(
    "map_perplexity",
    Message("t-SNE perplexity"),
    30,
    low=2,
    high=100,
    help=Message("About how many neighbours each word tries to keep close."),
)
ISOLATED = Rows("map_only", Message("Isolated words"), (), per_corpus=True)
TSNE_STEP = position("map_step")

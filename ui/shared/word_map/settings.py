"""The word map's settings, shared by every page that shows one."""

import base64
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.embeddings import WordVectors, word_map
from core.errors import Message
from core.projection import MOST_POINTS
from core.projection.tsne import PERPLEXITY as USUAL_PERPLEXITY
from ui.frame.kinds import Choice, Number, Setting, Text, position
from ui.frame.stamps import stamp

MOST_ROWS = 1_000_000


@dataclass(frozen=True)
class Selection:
    """Words chosen with the lasso, as rows of their vocabulary."""

    rows: tuple[int, ...] = ()
    checksum: int | None = None  # of the words; an older link has none

    @staticmethod
    def of(space: WordVectors, words: Iterable[str]) -> Selection:
        rows = sorted({space.index[word] for word in words if word in space.index})
        return Selection(tuple(rows), _checksum([space.words[row] for row in rows]))

    def words_in(self, space: WordVectors) -> list[str]:
        """None of them, if these rows now hold other words."""
        words = [space.words[row] for row in self.rows if row < len(space.words)]
        return words if self.checksum in (None, _checksum(words)) else []


def _checksum(words: list[str]) -> int:
    return zlib.crc32(repr(words).encode())


@dataclass(frozen=True, eq=False)
class Lasso(Setting[Selection]):
    """One bit a row, so that it fits in a link. With a checksum, the bits are compressed."""

    def parse(self, text: str) -> Selection:
        written, _, checksum = text.partition(".")
        data = base64.b64decode(written, b"-_", validate=True)
        if checksum:
            try:
                data = zlib.decompressobj().decompress(data, MOST_ROWS // 8)
            except zlib.error:
                raise ValueError(text) from None
        rows = np.flatnonzero(np.unpackbits(np.frombuffer(data, np.uint8)))
        if len(rows) > MOST_POINTS or (not checksum and 8 * len(data) > MOST_POINTS):
            raise ValueError(text)
        return Selection(tuple(rows.tolist()), int(checksum, 16) if checksum else None)

    def write(self, value: Selection) -> str:
        bits = np.isin(np.arange(max(value.rows, default=-1) + 1), value.rows)
        data = np.packbits(bits).tobytes()
        if value.checksum is None:
            return base64.b64encode(data, b"-_").decode()
        return f"{base64.b64encode(zlib.compress(data), b'-_').decode()}.{value.checksum:x}"


def word(key: str, label: Message) -> Text:
    """A typed word. While it is empty, the page picks one that suits the corpus."""
    return Text(key, label, "", longest=100, per_corpus=True)


MAP_WORD = word("map_word", Message("Find a word"))
PROJECTION = Choice("map", Message("Projection"), "tsne", options={"pca": "PCA", "tsne": "t-SNE"})
MAP_DIMS = Choice("map_dims", Message("Map dimensions"), "2", options={"2": "2D", "3": "3D"})
MAP_SIZE = Number(
    "map_size", Message("Words on the map"), word_map.MAP_SIZE, low=2, high=MOST_POINTS
)
MAP_WORDS = Choice(
    "map_words",
    Message("Which words"),
    "clustered",
    options={
        "clustered": Message("Best clustered"),
        "frequent": Message("Most frequent"),
        "listed": Message("My list"),
    },
    help=Message(
        "Best clustered: of twice as many frequent words, those with the closest neighbours."
    ),
)
MAP_LIST = Text(
    "map_list",
    Message("My list, such as a novel's characters"),
    "",
    longest=3000,
    per_corpus=True,
    help=Message("Put spaces or commas between the words."),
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
    USUAL_PERPLEXITY,
    low=2,
    high=100,
    help=Message("About how many neighbours each word tries to keep close."),
)
ISOLATED = Lasso("map_only", Message("Isolated words"), Selection(), per_corpus=True)
TSNE_STEP = position("map_step")
TSNE_STAMP = stamp("map_of")

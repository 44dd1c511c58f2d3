"""Training as it happened: the words' snapshots, the loss, and the cosine of one pair."""

from collections.abc import Sequence

import numpy as np

from ...embeddings import Embeddings
from ...embeddings.word_map import group_words
from ...errors import Message
from ...projection.pca import snapshot_points
from ..picture import Picture
from ..record import pack
from ..word_map import parts
from ..word_map.labels import LABELS

_LABELS = LABELS | {
    "moment": Message("Epoch {now} of {all}. An epoch is one reading of the whole text."),
    "loss": Message("Loss"),
    "cosines": Message("Cosine"),
    "epoch": Message("epoch"),
    "pair": Message("{first} and {second}"),
    "average": Message("average pair"),
}


def picture(
    trained: Embeddings, words: Sequence[str], pair: Sequence[str], *, by_frequency: bool = False
) -> Picture:
    """Of `words`, those that have snapshots are drawn."""
    snapshots, followed = trained.snapshots, [trained.snapshot_row(word) for word in pair]
    rows = np.array([trained.index[word] for word in words], np.int64)
    rows = np.union1d(rows[rows < snapshots.frames.shape[1]], followed)
    shown, epochs = [trained.words[row] for row in rows.tolist()], snapshots.epochs
    groups = None if by_frequency or len(rows) < 2 else group_words(shown, trained.units[rows])
    cosines = [
        {
            "name": ("pair", {"first": pair[0], "second": pair[1]}),
            "values": snapshots.cosines(*followed),
        },
        {"name": ("average", {}), "values": snapshots.typical_cosines()},
    ]
    record = {
        **parts.dots(trained, shown, groups),
        **parts.places(snapshot_points(snapshots.of(rows))),
        "lit": np.searchsorted(rows, followed).tolist(),
        "times": epochs,
        "captions": [
            [("moment", {"now": f"{now:.1f}", "all": trained.options.epochs})] for now in epochs
        ],
        "curves": [
            {"title": "loss", "times": trained.loss_epochs, "lines": [{"values": trained.losses}]},
            {"title": "cosines", "times": epochs, "lines": cosines},
        ],
    }
    return Picture("word_map", pack(record), last_step=len(epochs) - 1, labels=_LABELS, seconds=0.3)

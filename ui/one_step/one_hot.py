"""One-hot against learned vectors, and the matrix product that joins the two."""

from dataclasses import asdict

from streamlit.delta_generator import DeltaGenerator

from core.embeddings.textbook.records import Learning, cosines
from core.embeddings.textbook.toy import Toy, read_toy
from core.errors import Message
from core.pictures.picture import Picture
from core.pictures.record import pack
from ui.frame import controls, player
from ui.frame.settings import SEED
from ui.frame.workspace import Workspace
from ui.one_step.common import need_torch, pick_word
from ui.one_step.settings import (
    DIMENSIONS,
    FIRST,
    FRAME,
    LOOKED_UP,
    RADIUS,
    SECOND,
    SYNONYM_EXAMPLE,
    TRAINING_TEXT,
)

_COSINE_LABELS = {
    "oneHot": Message("One-hot: V = {count} numbers a word"),
    "learned": Message("Learned: d = {count} numbers a word"),
    "angle": Message("The angle between them"),
    "ghost": Message("one-hot: 90°"),
    "nearest": Message("Nearest to “{word}”: “{other}”"),
    "says": Message(
        "Each square is the cosine of two words, blue for alike; click one. "
        "Skip-gram has trained for {steps} steps, to a loss of {loss}."
    ),
}
_LOOKUP_LABELS = {
    "oneHot": Message("one-hot"),
    "matrix": Message("the embedding W"),
    "vector": Message("the word's vector"),
    "says": Message(
        "Every row is multiplied by 0, except row {row}. "
        "So nn.Embedding skips the arithmetic and fetches that row. Click any word."
    ),
}


def show_cosines(workspace: Workspace, row: DeltaGenerator) -> None:
    learning, more = _learn(workspace, row)
    words = learning.words
    with more:
        first = pick_word(workspace, FIRST, words)
        second = pick_word(workspace, SECOND, [word for word in words if word != first])

    def choose(_: str, pair: list[int]) -> None:
        workspace.set(FIRST, words[pair[0]])
        workspace.set(SECOND, words[pair[1]])

    player.show(
        workspace,
        Picture(
            "cosines",
            workspace.run(cosines_record, learning, words.index(first), words.index(second)),
            last_step=len(learning.vectors) - 1,
            opens="last",
            labels=_COSINE_LABELS,
            seconds=0.3,
        ),
        position=FRAME,
        on_event=choose,
    )


def show_lookup(workspace: Workspace, row: DeltaGenerator) -> None:
    learning, _ = _learn(workspace, row)
    record = {"words": learning.words, "oneHot": learning.one_hot, "matrix": learning.vectors[-1]}
    player.show(
        workspace,
        Picture("lookup", pack(record), last_step=len(learning.words) - 1, labels=_LOOKUP_LABELS),
        position=LOOKED_UP,
    )


def _learn(workspace: Workspace, row: DeltaGenerator) -> tuple[Learning, DeltaGenerator]:
    with row:
        resets = (TRAINING_TEXT, FIRST, SECOND)
        controls.segments(workspace, SYNONYM_EXAMPLE, resets=resets, label_visibility="collapsed")
        more = controls.more()
    with more:
        text = controls.text(workspace, TRAINING_TEXT, lines=4)
        dim, radius = controls.slider(workspace, DIMENSIONS), controls.slider(workspace, RADIUS)
        seed = controls.number(workspace, SEED)
    toy = workspace.run(read_toy, text)
    need_torch(workspace)
    return workspace.run(_train, toy, radius, dim, seed), more


def _train(toy: Toy, radius: int, dim: int, seed: int) -> Learning:
    from core.embeddings.textbook.one_hot import learn_vectors

    return learn_vectors(toy, radius=radius, dim=dim, seed=seed)


def cosines_record(learning: Learning, first: int, second: int) -> bytes:
    return pack(
        asdict(learning)
        | {
            "pair": (first, second),
            "oneHotCosines": cosines(learning.one_hot),
            "cosines": cosines(learning.vectors),
            "angle": asdict(learning.angle(first, second)),
            "nearest": learning.nearest(first),
        }
    )

"""Three ways to look into trained vectors: the film, analogies, and axes made of words."""

import numpy as np

from core.arrays import Floats, Longs
from core.corpus.samples import planted_analogies
from core.embeddings import Embeddings, queries, suggestions
from core.errors import Message, UserError
from core.locales import tr
from core.projection.geometry import unit_rows
from core.projection.pca import film_points, plane_points
from ui.embeddings.results import planted
from ui.embeddings.settings import ANALOGY, AXES, FILM_PAIR, FILM_SECOND, FILM_STEP
from ui.frame import controls
from ui.frame.kinds import Text
from ui.frame.workspace import Workspace
from ui.shared.word_map import figures as parts
from ui.shared.word_map import view as word_map
from ui.shared.word_map import word_boxes
from ui.shared.word_map.results import group, shown_rows

ANSWERS_DRAWN = 5


def film(workspace: Workspace, trained: Embeddings) -> None:
    words = _ask(workspace, trained, FILM_PAIR, workspace.run(suggestions.pair, trained))
    if not words:
        return
    pair = [_filmed_row(trained, word) for word in words]
    rows = shown_rows(workspace, trained)
    rows = np.union1d(rows[rows < trained.film.frames.shape[1]], pair)
    frames = parts.fitted(workspace.run(_film_points, trained, rows))
    epochs = trained.film.epochs
    cosines = {
        " · ".join(words): trained.film.cosines(*pair),
        tr("average pair"): workspace.run(_typical_cosines, trained),
    }
    record = word_map.coloured(workspace, trained, workspace.run(group, trained, rows), frames) | {
        "lit": np.searchsorted(rows, pair).tolist(),
        "times": epochs,
        "captions": [
            tr("epoch {now:.1f} of {all}", now=epoch, all=trained.options.epochs)
            for epoch in epochs.tolist()
        ],
        "curves": [
            parts.curve(tr("Loss"), tr("epoch"), trained.loss_epochs, {"": trained.losses}),
            parts.curve(tr("Cosine"), tr("epoch"), epochs, cosines),
        ],
    }
    last = len(frames) - 1
    word_map.draw(
        workspace,
        trained,
        record,
        key="film",
        clicks=FILM_SECOND,
        last_step=last,
        position=FILM_STEP,
    )


def analogies(workspace: Workspace, trained: Embeddings) -> None:
    suggested = workspace.run(suggestions.analogy, trained)
    words = _ask(workspace, trained, ANALOGY, suggested, has_map=False)
    if not words:
        return
    start, minus, plus = words
    answers = queries.analogy(trained, minus, start, plus)
    drawn = answers[:ANSWERS_DRAWN]
    given = unit_rows(np.stack([trained.vector(word) for word in words]))
    target = queries.analogy_target(trained, minus, start, plus)
    vectors = np.vstack([given, target, trained.units[[answer.row for answer in drawn]]])
    # Seen from where the three words and the best answer make the widest four-sided figure.
    b, a, c, d = *given, vectors[4 if drawn else 3]
    points = plane_points(vectors, (b - a) + (d - c), (c - a) + (d - b))
    formula = f"{start} − {minus} + {plus}"
    record = {
        "words": [*words, "?", *(answer.word for answer in drawn)],
        "frames": parts.fitted(points[None]),
        "order": list(range(len(points))),
        "lit": [4] if drawn else [],
        "groups": [0, 0, 0, 1] + [2] * len(drawn),
        "arrows": [(1, 0), (2, 3)],
        "target": 3,
        "captions": [tr("The same arrow twice. The answers are the words nearest to its tip.")],
        "ranking": parts.ranking(
            f"{formula} ≈", answers, tr("The three given words are left out.")
        ),
    }
    word_boxes.say_doubts(queries.doubt(trained, words), _analogy_record(workspace, trained))
    word_map.draw(workspace, trained, record, key="analogy", clicks=ANALOGY[2])


def axes(workspace: Workspace, trained: Embeddings) -> None:
    words = _ask(workspace, trained, AXES, workspace.run(suggestions.axes, trained))
    if not words:
        return
    directions = [queries.pair_direction(trained, *pair) for pair in (words[:2], words[2:])]
    ends = [row for row in map(trained.find, words) if row is not None]
    rows = np.union1d(shown_rows(workspace, trained), np.array(ends, np.int64))
    points = trained.units[rows] @ np.stack(directions, axis=1)
    frames = parts.fitted(np.vstack([points, np.zeros((1, 2), np.float32)])[None])
    grouping = workspace.run(group, trained, rows)
    record = word_map.coloured(workspace, trained, grouping, frames[:, :-1]) | {
        "order": np.argsort(-np.square(points / (points.std(axis=0) + 1e-9)).sum(axis=1)),
        "lit": np.searchsorted(rows, ends).tolist(),
        "axes": {"ends": words, "origin": frames[0, -1].tolist()},
        "captions": [tr("Each word's cosine with the two directions. The lines mark zero.")],
    }
    word_boxes.say_doubts(queries.doubt(trained, words))
    word_map.draw(workspace, trained, record, key="axes", clicks=AXES[3])


def _ask(
    workspace: Workspace,
    trained: Embeddings,
    settings: tuple[Text, ...],
    suggested: tuple[str, ...],
    *,
    has_map: bool = True,
) -> list[str]:
    """The view's row of controls. Returns its words, or none if one of them has no vector."""
    with word_boxes.bare_row("words"):
        words = word_boxes.ask_words(workspace, settings, suggested)
        if has_map:
            with controls.more(tr("Map")):
                word_map.display_controls(workspace)
            word_map.release_button(workspace)
    asked = dict(zip(settings, words, strict=True))
    return words if word_boxes.all_have_vectors(workspace, trained, asked) else []


def _filmed_row(trained: Embeddings, word: str) -> int:
    row, filmed = trained.find(word), trained.film.frames.shape[1]
    if row is None or row >= filmed:
        raise UserError(
            "Only the {count:,} most frequent words are filmed, and “{word}” is not among them. "
            "Choose a more frequent word.",
            count=filmed,
            word=word,
        )
    return row


def _film_points(trained: Embeddings, rows: Longs) -> Floats:
    return film_points(trained.film.frames[:, rows])


def _typical_cosines(trained: Embeddings) -> Floats:
    return trained.film.typical_cosines()


def _score(trained: Embeddings, language: str) -> tuple[int, int]:
    answers = queries.solved(trained, planted_analogies(language))
    return sum(answers.values()), len(answers)


def _analogy_record(workspace: Workspace, trained: Embeddings) -> Message | None:
    """How far analogies can be believed on this corpus."""
    if planted(workspace):
        right, asked = workspace.run(_score, trained, workspace.corpus.language)
        return Message(
            "This generated corpus was built to teach analogies. "
            "These vectors get {right:,} of {asked:,} right.",
            right=right,
            asked=asked,
        )
    if (size := int(trained.counts.sum())) < queries.ANALOGY_CORPUS:
        return Message(
            "Analogies in real prose need millions of words, and this corpus has {size:,}. "
            "Expect near misses.",
            size=size,
        )
    return None

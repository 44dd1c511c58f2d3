"""Two more ways to look into the vectors: their training, and analogies."""

from core.corpus.samples import planted_analogies
from core.embeddings import Embeddings, WordVectors, queries, suggestions
from core.errors import Message
from core.pictures.embeddings import analogy, training
from ui.embeddings import missing
from ui.embeddings.results import planted
from ui.embeddings.settings import (
    ANALOGY,
    ANALOGY_PLUS,
    FILM_PAIR,
    FILM_SECOND,
    FILM_STAMP,
    FILM_STEP,
)
from ui.frame.stamps import forget_if_changed
from ui.frame.workspace import Workspace
from ui.shared.word_map import view as word_map
from ui.shared.word_map.results import shown_words
from ui.shared.word_map.word_boxes import all_have_vectors, ask_words, bare_row, say_caveats


def replay(workspace: Workspace, trained: Embeddings) -> None:
    with bare_row("words"):
        pair = ask_words(workspace, FILM_PAIR, workspace.run(suggestions.pair, trained))
        word_map.word_controls(workspace, trained, with_perplexity=False)
    asked = dict(zip(FILM_PAIR, pair, strict=True))
    if not all_have_vectors(workspace, trained, asked, missing.explainer(workspace, trained)):
        return
    words, by_frequency = shown_words(workspace, trained), word_map.by_frequency(workspace, trained)
    picture = workspace.run(training.picture, trained, words, pair, by_frequency=by_frequency)
    say_caveats(word_map.list_caveat(workspace, trained), _not_recorded(workspace, trained))
    forget_if_changed(workspace, FILM_STAMP, trained.losses.tobytes(), FILM_STEP)
    word_map.draw(workspace, trained, picture, key="film", clicks=FILM_SECOND, position=FILM_STEP)


def analogies(workspace: Workspace, space: WordVectors) -> None:
    with bare_row("words"):
        words = ask_words(workspace, ANALOGY, workspace.run(suggestions.analogy, space))
    asked = dict(zip(ANALOGY, words, strict=True))
    if not all_have_vectors(workspace, space, asked, missing.explainer(workspace, space)):
        return
    picture = workspace.run(analogy.picture, space, words[0], minus=words[1], plus=words[2])
    say_caveats(queries.caveat(space, words), _analogy_caveat(workspace, space))
    word_map.draw(workspace, space, picture, key="analogy", clicks=ANALOGY_PLUS)


def _not_recorded(workspace: Workspace, trained: Embeddings) -> Message | None:
    recorded = trained.snapshots.frames.shape[1]
    if all(trained.index[word] < recorded for word in shown_words(workspace, trained)):
        return None
    return Message("Only the {count:,} most frequent words were recorded.", count=recorded)


def _score(space: WordVectors, language: str) -> tuple[int, int]:
    answers = queries.solved(space, planted_analogies(language))
    return sum(answers.values()), len(answers)


def _analogy_caveat(workspace: Workspace, space: WordVectors) -> Message | None:
    """How far analogies can be believed on this corpus."""
    if not isinstance(space, Embeddings):
        return None
    if planted(workspace):
        right, asked = workspace.run(_score, space, workspace.corpus.language)
        if asked:
            return Message(
                "This generated corpus was built to teach analogies. "
                "These vectors get {right:,} of {asked:,} right.",
                right=right,
                asked=asked,
            )
    if (size := int(space.counts.sum())) < queries.ANALOGY_CORPUS:
        return Message(
            "Analogies in real prose need millions of words, and this corpus has {size:,}. "
            "Expect near misses.",
            size=size,
        )
    return None

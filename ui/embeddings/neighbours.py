"""The map with a word's neighbours: of one run, or of the pinned run A against this one."""

from functools import partial

from core.embeddings import Embeddings, WordVectors, queries
from core.embeddings.comparison import Change, most_changed, shared_words
from core.embeddings.word_map import WordMap
from core.errors import Message
from core.memory.embeddings import map_bytes
from core.pictures.embeddings import comparison
from ui.embeddings import missing, results, training
from ui.embeddings.settings import COMPARISON_STEP, TRAIN_ON
from ui.frame import shell
from ui.frame.workspace import Workspace
from ui.shared import word_list
from ui.shared.word_map import results as maps
from ui.shared.word_map import view as word_map
from ui.shared.word_map.settings import MAP_WORD
from ui.shared.word_map.word_boxes import all_have_vectors, say_caveats


def show(workspace: Workspace, space: WordVectors) -> None:
    evidence = partial(results.evidence, workspace, space)
    explain = missing.explainer(workspace, space)
    more = partial(_word_list, workspace, space)
    word_map.show(workspace, space, evidence=evidence, explain=explain, more=more)


def _word_list(workspace: Workspace, space: WordVectors) -> None:
    if isinstance(space, Embeddings) and workspace.get(TRAIN_ON) == "words":
        word_list.editor(workspace)


def compare(a: Workspace, b: Workspace, in_b: WordVectors) -> None:
    word = word_map.ask(b, in_b, partial(_word_list, b, in_b))
    in_a = results.vectors(a, training.live)
    if not in_a.has_vector(word):
        all_have_vectors(b, in_b, {MAP_WORD: word}, missing.explainer(b, in_b))
    both = sides(a, b, word)
    changes = None
    with shell.guard():  # the maps need not wait for this
        changes = changed(a, b)
    say_caveats(word_map.list_caveat(b, in_b), queries.caveat(in_a) or queries.caveat(in_b))
    by_frequency = word_map.by_frequency(b, in_b)
    picture = b.run(comparison.picture, *both, changes, by_frequency=by_frequency)
    word_map.draw(b, in_b, picture, key="comparison", position=COMPARISON_STEP)


def sides(a: Workspace, b: Workspace, word: str) -> tuple[comparison.Side, comparison.Side]:
    """Both maps follow B's map settings, and B's t-SNE starts from A's result."""
    in_a, in_b = results.vectors(a), results.vectors(b)
    words_a, words_b = b.run(shared_words, in_a, in_b, maps.shown_words(b, in_b))
    options, adds = maps.layout_options(b), maps.adds_neighbours(b, in_b)
    map_a = maps.layout(a, in_a, words_a, options)
    map_b = maps.layout(b, in_b, words_b, options, start=map_a.points)

    def side(run: Workspace, space: WordVectors, base: WordMap) -> comparison.Side:
        if not space.has_vector(word):
            return comparison.Side(space, base, None)
        drawn = maps.with_word(run, space, base, word) if adds else base
        return comparison.Side(space, drawn, word, results.evidence(run, space, word))

    return side(a, in_a, map_a), side(b, in_b, map_b)


def changed(a: Workspace, b: Workspace) -> list[Change]:
    in_a, in_b = results.vectors(a), results.vectors(b)
    return b.job(
        partial(most_changed, in_a, in_b, results.reseeded(a), results.reseeded(b)),
        label=Message("Comparing the neighbours"),
        memory=sum(map_bytes(64, space) for space in (in_a, in_b)),
    )

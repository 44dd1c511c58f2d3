"""What the Word embeddings page computes from its settings."""

import numpy as np
import pytest

import core.library as tt
from core.corpus import Upload
from core.embeddings import export, suggestions
from core.errors import UserError
from ui.embeddings import bring, missing, results, settings
from ui.embeddings.python import snippet
from ui.frame import parts
from ui.frame.settings import SAMPLE, SEED
from ui.frame.workspace import Workspace
from ui.shared.settings import WORD_LIST
from ui.shared.tokenizer.settings import VOCABULARY
from ui.shared.word_map import results as maps
from ui.shared.word_map.settings import (
    ISOLATED,
    MAP_LIST,
    MAP_SIZE,
    MAP_WORD,
    MAP_WORDS,
    PROJECTION,
    Selection,
)

GLOVE = "".join(f"w{row} {row}.5 1.0 -2.0 0.{row} 3.0\n" for row in range(9)).encode()


def quick(chosen=()):
    workspace = Workspace()
    for setting, value in {
        SAMPLE: "tales-en",
        settings.EPOCHS: 3,
        MAP_SIZE: 50,
        **dict(chosen),
    }.items():
        workspace.set(setting, value)
    return workspace


def test_the_page_and_the_library_have_the_same_defaults():
    workspace = Workspace()
    trained = tt.train_embeddings(workspace.corpus.text)
    assert np.array_equal(results.embeddings(workspace).vectors, trained.vectors)


def test_vectors_can_be_trained_on_bpe_tokens():
    trained = results.embeddings(quick({settings.TRAIN_ON: "bpe"}))
    assert trained.token("king") == "king</w>"


def test_a_lasso_never_becomes_other_tokens():
    workspace = quick({settings.TRAIN_ON: "bpe", VOCABULARY: 600})
    before = results.embeddings(workspace)
    chosen = list(before.words[40:60])
    workspace.set(ISOLATED, ISOLATED.parse(ISOLATED.write(Selection.of(before, chosen))))
    workspace.set(SEED, 1)
    assert maps.own_words(workspace, results.embeddings(workspace)) == chosen
    workspace.set(VOCABULARY, 300)
    assert not maps.own_words(workspace, results.embeddings(workspace))


@pytest.mark.parametrize("rows", [(), (0,), (3, 7, 8), tuple(range(0, 5000, 7))])
@pytest.mark.parametrize("checksum", [None, 0xABC])
def test_a_lasso_survives_a_link(rows, checksum):
    assert ISOLATED.parse(ISOLATED.write(Selection(rows, checksum))) == Selection(rows, checksum)


@pytest.mark.parametrize("text", ["not base64!", "番茄", "A" * 2000, "AAAA.12"])
def test_a_broken_lasso_is_refused(text):
    with pytest.raises(ValueError):
        ISOLATED.parse(text)


def test_a_list_of_ones_own_is_mapped_alone():
    workspace = quick({MAP_WORDS: "listed", MAP_LIST: "King, queen，mother xyzzy king"})
    trained = results.embeddings(workspace)
    assert maps.word_map(workspace, trained, "king").words == ("king", "queen", "mother")
    assert maps.listed_words(workspace, trained)[1] == ["xyzzy"]


@pytest.mark.parametrize(
    ("chosen", "word", "reason"),
    [
        ({}, "xyzzy", "does not occur in the corpus"),
        ({settings.MIN_COUNT: 200}, "king", "and the minimum count is 200"),
        ({}, "the king", "is read as the / king"),
        ({}, "king!", "spells “king!” as “king”"),
        ({settings.METHOD: "fasttext"}, "番茄", "none of its n-grams"),
        ({settings.TRAIN_ON: "bpe"}, "kingking", "BPE cuts “kingking” into"),
    ],
)
def test_a_missing_word_is_explained(chosen, word, reason):
    workspace = quick(chosen)
    trained = results.embeddings(workspace)
    assert not trained.has_vector(word)
    assert reason in str(missing.explainer(workspace, trained)(word))


def test_words_that_are_kept_whole_can_be_found_as_they_were_typed():
    assert results.embeddings(quick({WORD_LIST: "the king"})).has_vector("The King")


@pytest.mark.parametrize(
    "chosen",
    [
        {},
        {PROJECTION: "pca", MAP_WORDS: "frequent", MAP_WORD: "soldier", WORD_LIST: "the king"},
        {MAP_WORDS: "listed", MAP_LIST: "king queen mother father old", settings.WINDOW: 7},
        {settings.METHOD: "fasttext", settings.SHORTEST: 2, MAP_WORD: "kinng", SEED: 4},
        {settings.TRAIN_ON: "bpe", VOCABULARY: 500},
    ],
)
def test_python_gives_the_map_on_screen(run_python, chosen):
    workspace = quick(chosen)
    space = results.vectors(workspace)
    word = workspace.get(MAP_WORD) or maps.suggested_word(workspace, space)
    near, copied = run_python(snippet, workspace)
    drawn = maps.word_map(workspace, space, word)
    assert (near, copied.words) == (space.nearest(word), drawn.words)
    assert np.array_equal(copied.points, drawn.points)


def test_python_gives_the_other_views(run_python):
    def copied(view):
        return run_python(snippet, quick({settings.EMBEDDINGS_VIEW: view}))

    trained = results.embeddings(quick())
    word, minus, plus = suggestions.analogy(trained)
    assert copied("analogies") == trained.analogy(word, minus=minus, plus=plus)
    assert copied("export") == export.word2vec_text(trained)
    assert np.array_equal(copied("film")[0], trained.losses)
    shown = results.raced(quick()).methods["fasttext"]
    assert copied("race").methods["fasttext"].neighbours == shown.neighbours


def test_python_gives_both_runs_each_on_its_own_text(run_python):
    workspace = quick({MAP_WORD: "king"})
    workspace.pin()
    workspace.use_sample("world-en")
    workspace.set(MAP_WORD, "king")
    runs = workspace.pinned, workspace
    assert run_python(snippet, workspace) == [results.vectors(run).nearest("king") for run in runs]


def test_brought_vectors_replace_the_trained_ones_and_can_be_stored():
    workspace, files = Workspace(), [Upload(GLOVE, "glove.txt")]
    assert bring.claims(files)
    bring.take(workspace, files)
    space, part = results.vectors(workspace), parts.PARTS["brought vectors"]
    assert space.words[:2] == ("w0", "w1")

    stored = part.write(workspace.kept(part.kept))
    name, restored = part.read(stored)
    assert (name, restored.nearest("w3")) == ("glove.txt", space.nearest("w3"))
    with pytest.raises(ValueError):
        part.read({**stored, "vectors.safetensors": stored["vectors.safetensors"][:-4]})
    with pytest.raises(ValueError):
        part.read({**stored, "about.json": stored["about.json"].replace(b'"w0", ', b"")})


def test_python_reads_the_brought_file(run_python, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "glove.txt").write_bytes(GLOVE)
    workspace = Workspace()
    bring.take(workspace, [Upload(GLOVE, "glove.txt")])
    workspace.set(MAP_WORD, "w3")
    assert run_python(snippet, workspace)[0] == results.vectors(workspace).nearest("w3")


def test_a_damaged_file_changes_nothing():
    workspace = Workspace()
    bring.take(workspace, [Upload(GLOVE, "glove.txt")])
    with pytest.raises(UserError, match="Row 9"):
        bring.take(workspace, [Upload(GLOVE[:-12], "cut.txt")])
    assert len(results.vectors(workspace).words) == 9


def test_a_link_to_a_file_that_is_not_here_asks_for_it():
    with pytest.raises(UserError, match=r"glove\.txt"):
        results.vectors(quick({settings.VECTOR_FILE: "glove.txt"}))


def test_a_cut_word_that_is_also_too_rare_is_told_both_causes():
    workspace = quick({settings.MIN_COUNT: 20})
    explain = missing.explainer(workspace, results.embeddings(workspace))
    rare, common = str(explain("an old")), str(explain("in the"))
    assert "is read as an / old" in rare
    assert "the minimum count is 20" in rare
    assert "is read as in / the" in common
    assert "minimum count" not in common


@pytest.mark.parametrize(
    ("chosen", "lengths"),
    [
        ({settings.SHORTEST: 8}, (8, 8)),
        ({settings.LONGEST: 1}, (3, 3)),
        ({settings.SHORTEST: 4, settings.LONGEST: 2}, (4, 4)),
        ({settings.SHORTEST: 2, settings.LONGEST: 5}, (2, 5)),
    ],
)
def test_the_longest_ngram_never_falls_below_the_shortest(chosen, lengths):
    workspace = Workspace()
    for setting, value in chosen.items():
        workspace.set(setting, value)
    options = results.options(workspace, "fasttext")
    assert (options.shortest, options.longest) == lengths

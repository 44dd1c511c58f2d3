import subprocess
import sys
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from core.corpus import Corpus
from core.corpus.classics import Classic
from core.corpus.frequencies import frequencies
from core.errors import UserError
from ui.embeddings.results import embeddings
from ui.embeddings.settings import VECTOR_SIZE
from ui.frame import connection
from ui.frame.workspace import Workspace
from ui.home import results as home
from ui.shared.corpus import folded_words
from ui.shared.settings import SENTENCE
from ui.shared.tokenizer.results import tokenizer
from ui.shared.tokenizer.settings import UNIT

ROOT = Path(__file__).parents[3]


def by_word(workspace, stage):
    stages = dict(home.stages(workspace))
    return dict(zip((word.text for word in stages["words"]), stages[stage], strict=True))


def test_card_synonyms_are_each_others_nearest_words(try_card):
    workspace = try_card("home.synonyms")
    one, other = {"en": ("sofa", "couch"), "zh": ("西红柿", "番茄")}[workspace.corpus.language]
    meanings = by_word(workspace, "meanings")
    assert (meanings[one].nearest, meanings[other].nearest) == (other, one)


def test_card_an_unseen_word_has_tokens_but_no_vector_or_probability(try_card):
    workspace = try_card("home.unseen")
    word = {"en": "unkingly", "zh": "语言学"}[workspace.corpus.language]
    assert word not in workspace.corpus.text.lower()
    assert by_word(workspace, "meanings")[word] is None
    assert by_word(workspace, "predictions")[word].probability is None
    span, tokens = by_word(workspace, "words")[word].span, dict(home.stages(workspace))["tokens"]
    pieces = [token.label for token in tokens if span.start <= token.span.start < span.end]
    assert len(pieces) > 1 and "".join(pieces) == word


def test_card_context_makes_the_crown_likely(try_card):
    workspace = try_card("home.context")
    king, crown = {"en": ("king", "crown"), "zh": ("国王", "王冠")}[workspace.corpus.language]
    predictions = by_word(workspace, "predictions")
    assert predictions[king].probability < 0.05
    assert predictions[crown].probability > 0.2


def test_card_counts_follow_zipfs_law(try_card):
    counted = frequencies(folded_words(try_card("home.zipf")))
    assert np.corrcoef(np.log(counted.ranks), np.log(counted.counts))[0, 1] < -0.98
    assert counted.once > counted.distinct / 3


@pytest.mark.parametrize("text", ["a b", "我爱学习", "1 2 3", "hug, pug"])
def test_the_smallest_corpora_reach_the_end_of_the_trail(text):
    workspace = Workspace()
    workspace.use_upload(Corpus(text, "tiny"))
    assert "meanings" in dict(home.stages(workspace))


def test_home_shows_what_the_pages_show_under_the_visitors_settings():
    workspace = Workspace()
    workspace.set(SENTENCE, "The king slept. The queen sang.")
    workspace.set(UNIT, "byte")
    workspace.set(VECTOR_SIZE, 12)
    stages = dict(home.stages(workspace))
    ids = tokenizer(workspace).encode(workspace.get(SENTENCE))
    assert [token.id for token in stages["tokens"]] == ids
    queen = by_word(workspace, "meanings")["queen"]
    assert np.array_equal(queen.vector, embeddings(workspace).vector("queen"))
    assert queen.nearest == embeddings(workspace).nearest("queen")[0][0]


def test_a_blank_sentence_asks_for_words():
    workspace = Workspace()
    workspace.set(SENTENCE, "  ")
    with pytest.raises(UserError, match="Type a few words"):
        dict(home.stages(workspace))


def test_home_imports_neither_torch_nor_scikit_learn():
    script = """
import sys
from streamlit.testing.v1 import AppTest
from ui.embeddings.results import embeddings
from ui.embeddings.settings import VECTOR_SIZE
from ui.shared.tokenizer.results import tokenizer
from ui.shared.tokenizer.settings import UNIT
from ui.frame import connection, warm_up
connection.PATIENCE = None
warm_up.start_thread = warm_up.watch_the_cache = lambda: None
page = AppTest.from_file("app.py", default_timeout=300).run()
assert not page.exception and page.get("plotly_chart"), page.exception
print(sorted({"pandas", "torch", "sklearn", "transformers"} & set(sys.modules)))
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout.strip() == "[]", run.stderr


def test_a_failed_download_leaves_the_previous_corpus(monkeypatch, tmp_path):
    def offline(classic):
        raise UserError("Offline.")

    monkeypatch.setenv("TOKENTRAIL_CACHE", str(tmp_path))
    monkeypatch.setattr(Classic, "fetch", offline)
    monkeypatch.setattr(connection, "PATIENCE", None)
    page = AppTest.from_file(ROOT / "app.py", default_timeout=300)
    page.query_params["sample"] = "hug"
    page.run().selectbox[0].select("grimm").run()
    assert "Offline." in page.error[0].value
    assert page.session_state.workspace.corpus.sample == "hug"


@pytest.mark.parametrize(
    ("typed", "runs"),
    [("Go  home, Tom.", ["Go", "home,", "Tom."]), ("阿Q来了。", list("阿Q来了。"))],
)
def test_the_sentence_is_drawn_before_anything_is_computed(typed, runs, monkeypatch):
    workspace = Workspace()
    workspace.set(SENTENCE, typed)
    monkeypatch.setattr(workspace, "job", None)
    first = dict(islice(home.stages(workspace), 2))
    assert [word.text for word in first["words"]] == runs
    assert first["sizes"] == {}

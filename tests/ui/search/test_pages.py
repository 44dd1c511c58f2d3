from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from core.bpe import train_bpe
from core.errors import UserError
from core.lm.ngram_text import train_token_ngram
from core.pictures.tree.texts import Speller
from ui.frame import charts, player
from ui.frame.workspace import Workspace
from ui.jobs.client import QueueClient
from ui.jobs.queue import Queue
from ui.jobs.store import Store
from ui.sampling.settings import SAMPLING_VIEW
from ui.search import results
from ui.search.settings import SEARCH_VIEW
from ui.shared.decoding.settings import OPENED

VIEWS = [("6_Search", "search", view) for view in SEARCH_VIEW.options] + [
    ("7_Sampling", "sampling", view) for view in SAMPLING_VIEW.options
]
NO_PAIR = {"merging": "No two sentences"}
# Each link, with the views that can draw nothing for it and how their message begins.
ODD_LINKS = {
    "model=words&prompt= &order=1&beams=1&depth=1&temperature=0&length=1": NO_PAIR,
    "model=bpe&prompt=龘 **x**&order=6&beams=8&penalty=2&top_k=1000&no_repeat=2": NO_PAIR,
    "model=table&depth=9&endings=forbid&at_end=forbid&opened=nn1n9999.-4&path=n3.999": NO_PAIR
    | {"widths": "No search of this sweep"},
    'model=table&table=[["a","b",0]]&penalty=-1&level=900&draw=60': NO_PAIR
    | {"quiz": "This search pruned nothing", "widths": "No search of this sweep"}
    | {"draws": "No token can follow", "tally": "Every token has probability 0"},
    'model=table&table={"broken":': {view: "The link's table" for *_, view in VIEWS},
}


@pytest.fixture
def visit(monkeypatch):
    """`visit("6_Search", "model=table")` runs the page. `.pictures` holds what it drew last."""
    pictures = []
    monkeypatch.setattr("ui.frame.connection.PATIENCE", None)
    monkeypatch.setattr(player, "show", lambda _, picture, **__: pictures.append(picture))
    monkeypatch.setattr(charts, "show", lambda figure, *_: pictures.append(figure))

    def run(page, link):
        app = AppTest.from_file(Path(__file__).parents[3] / "app.py", default_timeout=120)
        app.query_params.update(dict(pair.split("=", 1) for pair in link.split("&")))
        app.switch_page(f"pages/{page}.py").run()
        assert not app.exception
        app.pictures = pictures
        return app

    return run


@pytest.mark.slow
@pytest.mark.parametrize("link", ODD_LINKS)
@pytest.mark.parametrize(("page", "key", "view"), VIEWS)
def test_an_odd_link_gives_a_picture_or_the_message_that_is_due(visit, page, key, view, link):
    app = visit(page, f"sample=hug&{key}={view}&{link}")
    if due := ODD_LINKS[link].get(view):
        [message] = [*app.error, *app.info]
        assert message.value.replace("\\", "").startswith(due)
    else:
        assert not app.error
        assert app.checkbox if view == "quiz" else app.pictures


@pytest.mark.parametrize(("page", "key", "view"), VIEWS)
def test_every_view_draws_without_an_error(visit, page, key, view):
    app = visit(page, f"{key}={view}")
    assert not app.error
    assert app.checkbox if view == "quiz" else app.pictures


def test_the_quiz_shows_no_score_before_the_first_answer_and_counts_a_level_once(visit):
    app = visit("6_Search", "model=table&search=quiz")

    def scores():
        return [each.value for each in app.markdown if each.value.startswith("Score")]

    assert scores() == []
    for _ in range(2):
        next(each for each in app.button if each.label.startswith("Reveal")).click().run()
        assert scores() == ["Score: 0 of 1 right"]


def test_a_pinned_run_does_not_take_its_length_from_the_view_it_was_pinned_in(visit):
    app = visit("7_Sampling", "sampling=compare&pinned=sampling=draws")
    assert any("are the same" in each.value for each in app.caption)


def test_a_continuation_shows_line_ends_and_parts_of_characters():
    tokenizer = train_bpe("a b", merges=0, unit="byte")
    model = train_token_ngram(tokenizer.stream("a b"), tokenizer)
    tokens = tokenizer.encode("\n饭饭")[:-1]
    assert Speller(model, model.encode("吃"), "吃").continuation(tokens) == "↵饭<E9><A5>"


def test_expanded_nodes_survive_the_address():
    paths = ((), (4, 17), (9,))
    assert OPENED.parse(OPENED.write(paths)) == paths


@pytest.mark.parametrize("text", ["4.17", "nx", "n1..2", "n1" * 21])
def test_a_damaged_list_of_nodes_is_refused(text):
    with pytest.raises(ValueError):
        OPENED.parse(text)


@pytest.mark.parametrize("search", [results.optimum, results.sweep])
def test_a_search_that_would_not_fit_is_refused_before_it_starts(search):
    workspace = Workspace(QueueClient(Queue(Store(50_000_000))))
    workspace.read_address({"sample": "hug", "model": "table"})
    start = results.start_of(workspace)
    start.model.vocabulary_size = 200_000
    with pytest.raises(UserError, match="MB of memory"):
        search(workspace, start)

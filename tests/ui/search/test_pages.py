from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from core.bpe import train_bpe
from core.errors import UserError
from core.lm.ngram_text import train_token_ngram
from core.pictures.tree.texts import Speller
from ui.frame import player
from ui.frame.workspace import Workspace
from ui.jobs.client import QueueClient
from ui.jobs.queue import Queue
from ui.jobs.store import Store
from ui.sampling.settings import SAMPLING_VIEW
from ui.search import results
from ui.search.settings import SEARCH_VIEW
from ui.shared.decoding.settings import OPENED

PAGES = [("6_Search", {"search": view}) for view in SEARCH_VIEW.options] + [
    ("7_Sampling", {"sampling": view}) for view in SAMPLING_VIEW.options
]
ODD_LINKS = [
    "sample=hug&model=words&prompt= &order=1&beams=1&depth=1&temperature=0&length=1",
    "sample=hug&model=bpe&prompt=龘 **x**&order=6&beams=8&penalty=2&endings=forbid&top_k=1000",
    "sample=hug&model=table&depth=9&endings=forbid&at_end=forbid&opened=nn1n9999.-4&path=n3.999",
    'sample=hug&model=table&table=[["a","b",0]]&penalty=-1&level=900&draw=60',
    'sample=hug&model=table&table={"broken":',
]


@pytest.mark.parametrize("link", ODD_LINKS)
@pytest.mark.parametrize(("page", "view"), PAGES)
def test_an_odd_link_gives_a_picture_or_a_message(monkeypatch, page, view, link):
    records = []
    monkeypatch.setattr("ui.frame.connection.PATIENCE", None)
    monkeypatch.setattr(player, "show", lambda *shown, **_: records.append(shown))
    app = AppTest.from_file(Path(__file__).parents[3] / "app.py", default_timeout=120)
    app.query_params.update(view | dict(pair.split("=") for pair in link.split("&")))
    app.switch_page(f"pages/{page}.py").run()
    assert not app.exception
    assert records or app.error or app.info or app.get("plotly_chart") or app.checkbox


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

import pytest

from core import hub
from core.decoding.explore import follow
from core.decoding.quiz import make_question
from ui.frame.workspace import Workspace
from ui.search import results
from ui.search.python import snippet


def opened(link):
    workspace = Workspace()
    workspace.read_address(dict(pair.split("=") for pair in link.split("&")))
    assert not workspace.notices
    return workspace, results.start_of(workspace)


@pytest.mark.parametrize(
    "link",
    [
        "search=tree",
        "prompt=The king sat down.",
        "lang=zh&search=candidates&order=2&depth=12&no_repeat=2&endings=continue",
        "model=bpe&prompt=The que&endings=finish&penalty=1&beams=5",
        'model=table&table=[["it\'s","\\"b\\"",0.0004],["it\'s","c",0.3]]',
        pytest.param(
            "model=transformer&lm_steps=10&lm_start=random&prompt=The que", marks=pytest.mark.slow
        ),
        pytest.param("model=distilgpt2&prompt=The United Sta", marks=pytest.mark.pretrained),
    ],
)
def test_the_code_grows_the_pages_tree(run_python, link):
    if "distilgpt2" in link:
        hub.download(hub.find("distilgpt2"))
    workspace, start = opened(link)
    shown, result = (
        results.beam_against_greedy(workspace, start).beam,
        run_python(snippet, workspace),
    )
    assert [it.tokens for it in result.hypotheses] == [it.tokens for it in shown.hypotheses]
    assert result.best_score == pytest.approx(shown.best_score, abs=1e-3)
    assert len(result.levels) == len(shown.levels)


def test_the_code_asks_the_pages_question(run_python):
    workspace, start = opened("search=quiz&beam_quiz=2&seed=5")
    beam = results.beam_against_greedy(workspace, start).beam
    assert run_python(snippet, workspace) == make_question(beam, seed=7)


def test_the_code_scores_the_visitors_path(run_python):
    workspace, start = opened("search=hand&model=table&path=n2.7&no_repeat=2")
    assert run_python(snippet, workspace) == follow(start.model, start.prompt_ids, (2, 7))


@pytest.mark.parametrize(
    ("view", "shown"), [("widths", results.sweep), ("optimum", results.optimum)]
)
def test_the_code_repeats_the_pages_study(run_python, view, shown):
    workspace, start = opened(f"search={view}&no_repeat=1&penalty=0.5&budget=30")
    assert run_python(snippet, workspace) == shown(workspace, start)


def test_the_code_finds_that_a_trigram_merges_the_two_prefixes(run_python):
    assert run_python(snippet, opened("search=merging")[0]) == 0

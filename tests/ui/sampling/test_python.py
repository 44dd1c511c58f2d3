import pytest

from ui.frame.workspace import Workspace
from ui.sampling import results
from ui.sampling.python import snippet

FILTERED = "temperature=1.5&top_k=20&top_p=0.95&min_p=0.02&repetition=1.5&draw_seed=4"


def opened(link):
    workspace = Workspace()
    workspace.read_address(dict(pair.split("=") for pair in link.split("&")))
    assert not workspace.notices
    return workspace, results.start_of(workspace)


@pytest.mark.parametrize(
    "link", ["lang=zh", f"model=bpe&prompt=The que&{FILTERED}", "model=table&seed=3"]
)
def test_the_code_draws_the_pages_text(run_python, link):
    workspace, start = opened(link)
    assert run_python(snippet, workspace).path == results.generation(workspace, start).path


def test_the_code_counts_the_pages_draws(run_python):
    workspace, start = opened(f"sampling=tally&{FILTERED}")
    assert run_python(snippet, workspace).drawn == results.thousand_draws(workspace, start).drawn


def test_the_code_runs_the_pages_four_strategies(run_python):
    workspace, start = opened(f"sampling=compare&no_repeat=3&beams=2&{FILTERED}")
    assert run_python(snippet, workspace) == results.strategies(workspace, start)

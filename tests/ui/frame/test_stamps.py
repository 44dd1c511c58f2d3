"""A step belongs to the result that it was taken in."""

from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from ui.embeddings.settings import EMBEDDINGS_VIEW, FILM_STEP
from ui.frame.lessons import apply_card, leave_card
from ui.frame.pages import PAGES
from ui.frame.settings import SAMPLE, SEED
from ui.frame.workspace import Workspace
from ui.shared.word_map.settings import TSNE_STEP


@pytest.mark.parametrize(("view", "step"), [("map", TSNE_STEP), ("film", FILM_STEP)])
def test_a_step_outlasts_a_card_but_not_a_change_of_its_result(view, step):
    app = AppTest.from_file(Path(__file__).parents[3] / "app.py", default_timeout=300)
    workspace = app.session_state.workspace = Workspace()
    for setting, value in {SAMPLE: "tales-en", EMBEDDINGS_VIEW: view, step: 3}.items():
        workspace.set(setting, value)
    app.switch_page(PAGES["embeddings"].script).run()
    apply_card(workspace, "embeddings.film")
    workspace.set(EMBEDDINGS_VIEW, view)
    app.run()
    leave_card(workspace)
    assert not app.run().exception
    assert workspace.get(step) == 3
    workspace.set(SEED, 5)
    app.run()
    assert workspace.chosen(step) is None

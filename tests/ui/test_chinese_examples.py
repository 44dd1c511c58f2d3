"""The Chinese interface gives Chinese examples, or says why it cannot."""

import re
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from core.locales import speaking, tr
from ui.encoding.settings import RULES, RULES_TEXT, SOURCE
from ui.frame.lessons import apply_card, lesson
from ui.frame.pages import PAGES
from ui.frame.settings import LANGUAGE
from ui.frame.workspace import Workspace
from ui.tasks.settings import is_trained


def chinese_workspace():
    workspace = Workspace()
    workspace.set(LANGUAGE, "zh")
    return workspace


def encoding_page(workspace):
    app = AppTest.from_file(Path(__file__).parents[2] / "app.py", default_timeout=300)
    app.session_state.workspace = workspace
    return app.switch_page(PAGES["encoding"].script).run()


def test_the_tours_typed_rules_offer_only_chinese_examples():
    apply_card(workspace := chinese_workspace(), "encoding.highest", on_tour=True)
    offered = [it.label for it in encoding_page(workspace).button if it.help]
    assert "大学生" in offered
    assert not [label for label in offered if re.fullmatch("[a-z]+", label)]


@pytest.mark.parametrize(("typed", "shown"), [({}, "我们用计算机"), ({RULES: "(h,i)"}, "highest")])
def test_typed_rules_open_in_chinese_unless_some_are_set(typed, shown):
    workspace = chinese_workspace()
    for setting, value in typed.items():
        workspace.set(setting, value)
    app = encoding_page(workspace)
    [source] = [it for it in app.get("button_group") if it.key.startswith(SOURCE.key)]
    source.set_value("typed").run()
    assert (workspace.get(SOURCE), workspace.get(RULES_TEXT)) == ("typed", shown)


def test_a_card_on_an_english_model_says_so():
    for card in lesson("tasks").cards:
        apply_card(workspace := chinese_workspace(), f"tasks.{card.code}")
        with speaking("zh"):
            assert is_trained(workspace) or re.search("只懂英文|不懂中文", tr(card.notice))

"""A pretrained task's diagram, in outline until its model has run."""

from collections.abc import Callable

import streamlit as st

from core.pictures.picture import Picture
from core.pictures.tasks.diagram import outline
from core.pictures.tasks.plans import Plan
from ui.frame import player, shell
from ui.frame.workspace import Workspace
from ui.tasks.settings import STAGE


def show(workspace: Workspace, plan: Plan, run: Callable[[], Picture | None]) -> None:
    """The outline stands while `run` asks for a download, waits for a job or refuses the text."""
    filled = None
    with st.container(), shell.guard():
        filled = run()
    player.show(workspace, filled or outline(plan), position=STAGE if filled else None)

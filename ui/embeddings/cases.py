"""The hard cases: what goes in, what can go wrong, and what happens here."""

from functools import partial

import streamlit as st

from core.embeddings.hard_cases import HARD_CASES, outcome
from core.errors import Message
from ui.frame.text import md
from ui.frame.workspace import Workspace

CASE_BYTES = 60_000_000


def show(workspace: Workspace) -> None:
    results = workspace.job(
        partial(_outcomes), label=Message("Running the cases"), memory=CASE_BYTES
    )
    table = {
        md("What goes in"): [md(case.given) for case in HARD_CASES.values()],
        md("What can go wrong"): [md(case.trap) for case in HARD_CASES.values()],
        md("What happens here"): [md(result) for result in results],
    }
    st.table(table, border="horizontal")


def _outcomes() -> list[Message]:
    return [outcome(code) for code in HARD_CASES]

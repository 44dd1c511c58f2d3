"""A widget's callback cannot show a spinner, so it leaves slow work to the script as a request."""

from collections.abc import Callable
from functools import partial

import streamlit as st


def make(work: Callable[..., None], *arguments: object) -> None:
    st.session_state.request = partial(work, *arguments)


def round_number() -> int:
    """Part of the widgets' keys: each request leaves them fresh."""
    return int(st.session_state.get("round", 0))


def next_round() -> None:
    st.session_state.round = round_number() + 1

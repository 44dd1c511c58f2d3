"""Keeps a dialog open until it is dismissed. Streamlit would shut it whenever a job ends."""

import streamlit as st


def button(label: str, icon: str, *, key: str) -> bool:
    """True from a click until `close`, or until a run goes by without this button."""
    if key not in st.session_state:
        st.session_state.get("dialogs", set()).discard(key)
    # A callback, since a player's report of its step may end this run before it gets here.
    st.button(label, icon=icon, type="tertiary", key=key, on_click=_open, args=[key])
    return key in opened()


def opened() -> frozenset[str]:
    return frozenset(st.session_state.get("dialogs", ()))


def close() -> None:
    st.session_state.dialogs = set()


def _open(key: str) -> None:
    st.session_state.dialogs = {key}

"""Keeps a dialog open until it is dismissed. Streamlit would shut it whenever a job ends."""

import streamlit as st


def button(label: str, icon: str, *, key: str) -> bool:
    """True from a click until `close`, or until a run goes by without this button."""
    if key not in st.session_state:
        st.session_state.get("dialogs", set()).discard(key)
    if st.button(label, icon=icon, type="tertiary", key=key):
        st.session_state.dialogs = {key}
    return key in st.session_state.get("dialogs", ())


def close() -> None:
    st.session_state.dialogs = set()

"""The probability table, open to editing."""

import streamlit as st

from core.lm import END_LABEL
from core.lm.table import Row
from core.locales import language, tr
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.shared.decoding.models import set_table_rows, table_rows
from ui.shared.decoding.settings import TABLE_ROWS


def show(workspace: Workspace) -> None:
    import pandas as pd

    rows = table_rows(workspace)
    # The grid keeps its edits as changes to the rows it began with. It begins again, under a
    # new key, only if the table was changed from elsewhere or the grid has been out of sight.
    version, began, latest = st.session_state.get("table-editor", (0, rows, None))
    if latest != rows or _key(version) not in st.session_state:
        version, began = version + 1, rows
    edited = st.data_editor(
        pd.DataFrame(began, columns=Row._fields).astype({"after": str, "token": str}),
        key=_key(version),
        num_rows="dynamic",
        hide_index=True,
        height=400,
        column_config={
            "after": st.column_config.TextColumn(tr("After")),
            "token": st.column_config.TextColumn(tr("Next token")),
            # With a range or a step, the grid would silently change what was typed.
            "probability": st.column_config.NumberColumn(tr("Probability"), format="%.4g"),
        },
    )
    is_blank = edited.isna()
    if unfinished := int((is_blank.any(axis=1) & ~is_blank.all(axis=1)).sum()):
        text = md(
            "{count} {count:row has an empty cell, and is|rows have an empty cell, and are} "
            "left out.",
            count=unfinished,
        )
        st.warning(text)
    cells = edited.dropna().itertuples(index=False)
    latest = [Row(after.strip(), token.strip(), float(p)) for after, token, p in cells]
    st.session_state["table-editor"] = (version, began, latest)
    if latest != rows:
        set_table_rows(workspace, latest)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(md("Double-click a number to change it. {end} ends a text.", end=END_LABEL))
        if workspace.get(TABLE_ROWS):
            st.button(tr("Undo my edits"), on_click=workspace.reset, args=[TABLE_ROWS])


def _key(version: int) -> str:
    return f"table-{language.get()}-{version}"

"""Choose a sample table or upload one, and choose its columns."""

from collections.abc import Sequence
from functools import partial

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core.corpus import Upload
from core.errors import Message, UserError
from core.locales import tr
from ui import host
from ui.frame import controls
from ui.frame.kinds import Choice, Number
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.tasks import bring
from ui.tasks.results import Training
from ui.tasks.settings import LABEL_COLUMNS, OWN, TABLE, TEXT_COLUMN

# These menus show a column's name, and are never set: a link holds only the column's number.
_MENUS = {
    setting: Choice(f"{setting.key}-menu", setting.label, "", options={})
    for setting in (TEXT_COLUMN, *LABEL_COLUMNS.values())
}


def tables(training: Training) -> None:
    workspace, code = training.workspace, training.table_code
    labels = {it: name for it, name in TABLE.options.items() if it != OWN or code == OWN}
    if file := bring.uploaded(workspace):
        labels[OWN] = file.upload.name
    store = partial(bring.use, workspace)
    controls.select(workspace, TABLE, labels=labels, automatic=code, store=store, width=185)
    _uploader(workspace)


def take_upload(workspace: Workspace) -> None:
    """Raises Pending while a file is read. After a refusal, the table stays as it was."""
    bring.release_unpinned(workspace)
    try:
        if not bring.finish(workspace):
            return
    except UserError as error:
        workspace.notices[:] = [
            Message("{reason} The previous table is still in use.", reason=error.message)
        ]
    st.rerun()


def columns(training: Training) -> None:
    names, texts = list(training.table.columns), training.text_column
    if training.table_code == OWN:
        _menu(training.workspace, TEXT_COLUMN, names, texts)
    setting = LABEL_COLUMNS[training.task]
    _menu(training.workspace, setting, names, training.label_column, without=texts)


def _menu(
    workspace: Workspace, setting: Number[int], names: Sequence[str], now: str, without: str = ""
) -> None:
    controls.select(
        workspace,
        _MENUS[setting],
        labels={name: name for name in names[: setting.high] if name != without},
        automatic=now,
        store=lambda name: workspace.set(setting, names.index(name) + 1),
        width=140,
    )


def _uploader(workspace: Workspace) -> None:
    # Each file gets new widgets, which closes the box and lets Streamlit drop the last file.
    count = st.session_state.setdefault("tables_uploaded", 0)
    with st.popover(tr("Upload"), icon=":material/upload_file:", key=f"table-box-{count}"):
        label = md(
            "A CSV, Excel or JSON table with a column of texts and a column of labels, up to "
            "{limit:g} MB",
            limit=host.MAX_TEXT_BYTES / host.MEGABYTE,
        )
        file = st.file_uploader(label, key=f"table-file-{count}")
        st.caption(md("It is kept in this browser tab. “Forget my text” on Home removes it."))
    if file is None:
        return
    st.session_state.tables_uploaded = count + 1
    workspace.notices.clear()
    try:
        bring.begin(workspace, Upload(file.getvalue(), file.name))
    except UserError as error:
        workspace.notices.append(error.message)
    if (context := get_script_run_ctx()) is not None:
        context.uploaded_file_mgr.remove_session_files(context.session_id)
    st.rerun()

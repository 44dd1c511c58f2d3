"""What stands in for a result while its job waits, runs or is stopped."""

import streamlit as st

from core.locales import tr
from ui.frame.session import current_workspace
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.jobs.client import Pending
from ui.jobs.job import Job

_POLL_SECONDS = 0.4


def progress(pending: Pending) -> None:
    # The fragment outlives this run, and must not keep the run's frames and results alive.
    _poll(pending.with_traceback(None), _fresh_key())


@st.fragment(run_every=_POLL_SECONDS)
def _poll(pending: Pending, key: str) -> None:
    client, job = current_workspace().client, pending.job
    if job.done.is_set():
        st.rerun()
    if place := client.queue.place(job):
        text = md("{label}: number {place} in the queue", label=pending.label, place=place)
    else:
        text = f"{md(pending.label)}… {job.progress.fraction:.0%}"
    with st.container(horizontal=True, vertical_alignment="bottom", key=f"waiting-{key}"):
        st.progress(min(max(job.progress.fraction, 0.0), 1.0), text=text)
        if st.button(tr("Stop"), icon=":material/stop:", key=key, disabled=job.stopping):
            client.stop(job)
            st.rerun()
    if pending.live is not None and not place:
        pending.live(job)


def stopped(workspace: Workspace, job: Job) -> None:
    _offer_restart(workspace, job, md("You stopped this before it had a result."))


def stopped_early(workspace: Workspace, job: Job) -> None:
    text = md("Stopped at {done:.0%}: this result is unfinished.", done=job.progress.fraction)
    _offer_restart(workspace, job, text)


def _offer_restart(workspace: Workspace, job: Job, text: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.info(text, icon=":material/pause_circle:")
        st.button(
            tr("Start again"), key=_fresh_key(), on_click=workspace.client.start_again, args=[job]
        )


def _fresh_key() -> str:
    """A page may wait for one job in several places. The shell restarts this count each run."""
    st.session_state.waits += 1
    return f"wait-{st.session_state.waits}"

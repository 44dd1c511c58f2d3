"""What stands in for a result while its job waits, runs or is stopped."""

import math

import streamlit as st

from core.locales import tr
from ui.frame import connection
from ui.frame.session import current_workspace
from ui.frame.text import md
from ui.frame.workspace import Workspace
from ui.jobs.client import Pending
from ui.jobs.job import Job

# (most visitors waiting, seconds between polls). A poll costs the server as much as a small click,
# so a whole class asks less often than one visitor does.
_POLLING = ((3, 0.4), (10, 1.0), (math.inf, 2.5))
_SLOW_JOB_SECONDS = 20  # it is polled less often too: drawing takes a core from the training


def progress(pending: Pending) -> None:
    workspace = current_workspace()
    seconds = _poll_seconds(workspace, pending.job)
    # The fragment outlives this run, and must not keep the run's frames and results alive.
    bare = Pending(pending.job, pending.label, pending.live)
    st.fragment(_poll, run_every=seconds)(bare, workspace.mention(pending.job), seconds)


def _poll_seconds(workspace: Workspace, job: Job) -> float:
    waiting = workspace.visitors_waiting
    pace = next(seconds for most, seconds in _POLLING if waiting <= most)
    return max(pace, 1.0) if job.seconds > _SLOW_JOB_SECONDS else pace


def _poll(pending: Pending, name: str, seconds: float) -> None:
    workspace, job = current_workspace(), pending.job
    if job.done.is_set() or _poll_seconds(workspace, job) > seconds:
        st.rerun()  # only a full run changes the pace
    connection.poll_again(seconds)
    place = workspace.place(job)
    with st.container(horizontal=True, vertical_alignment="bottom", key=f"waiting-{name}"):
        st.progress(min(max(job.progress.fraction, 0.0), 1.0), text=_status(pending, place))
        if job.can_stop and st.button(
            tr("Stop"), icon=":material/stop:", key=f"stop-{name}", disabled=job.stopping
        ):
            workspace.stop(job)
            st.rerun()
    if pending.live is not None and not place:
        pending.live(job)


def _status(pending: Pending, place: int) -> str:
    job, label = pending.job, pending.label
    if job.stopping:
        return md("{label}: stopping…", label=label)
    if job.lacks_memory:
        return md("{label}: in the queue until the server has memory free", label=label)
    if place:
        return md("{label}: number {place} in the queue", label=label, place=place)
    if not job.can_stop:
        return f"{md(label)}…"
    status = f"{md(label)}… {job.progress.fraction:.0%}"
    if (left := job.seconds_left) is None:
        return status
    if left < 100:
        return f"{status} · {md('about {seconds} s left', seconds=math.ceil(left))}"
    return f"{status} · {md('about {minutes:,} min left', minutes=round(left / 60))}"


def stopped(workspace: Workspace, job: Job) -> None:
    _offer_restart(workspace, job, md("You stopped this before it had a result."))


def stopped_early(workspace: Workspace, job: Job) -> None:
    text = md("Stopped at {done:.0%}: this result is unfinished.", done=job.progress.fraction)
    _offer_restart(workspace, job, text)


def _offer_restart(workspace: Workspace, job: Job, text: str) -> None:
    # Streamlit gives a click to whichever button has its key, so Stop must never share this one.
    key = f"start-again-{workspace.mention(job)}"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.info(text, icon=":material/pause_circle:")
        st.button(tr("Start again"), key=key, on_click=workspace.start_again, args=[job])

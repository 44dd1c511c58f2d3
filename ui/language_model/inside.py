"""Look inside: the sentence on its way through the model, also while that trains."""

from functools import partial
from typing import TYPE_CHECKING, Any, cast
from weakref import WeakKeyDictionary

import streamlit as st

from core import hub
from core.lm.inside import Inspectable
from core.pictures.picture import Picture
from ui.frame import controls, player, shell
from ui.frame.workspace import Workspace
from ui.jobs.job import Job
from ui.language_model import onward, results
from ui.language_model.settings import HEADS_OFF, INSPECTED, OTHER_SENTENCE, OWN, STAGE
from ui.shared import download
from ui.shared.settings import SENTENCE
from ui.shared.transformer import results as neural

if TYPE_CHECKING:
    from core.lm.transformer.model import TransformerModel

# While a model trains: the pictures of each check, which go when the next check replaces it.
_LIVE: WeakKeyDictionary[TransformerModel, dict[results.Question, Picture]] = WeakKeyDictionary()


def model_and_sentence(workspace: Workspace) -> None:
    forgotten = [HEADS_OFF, STAGE]
    controls.select(workspace, INSPECTED, resets=forgotten, width=175, label_visibility="collapsed")
    controls.text(workspace, SENTENCE, label_visibility="collapsed")


def show(workspace: Workspace) -> None:
    code = workspace.get(INSPECTED)
    if code != OWN and not download.ready(workspace, hub.find(code)):
        return
    _, other, _ = results.question(workspace)
    with shell.guard():
        _draw(workspace, results.inside(workspace, model(workspace)))
    with st.container(horizontal=True, vertical_alignment="bottom", key="row-other"):
        controls.text(workspace, OTHER_SENTENCE, automatic=other)
        onward.write_button(workspace, code)


def model(workspace: Workspace) -> Inspectable:
    if (code := workspace.get(INSPECTED)) == OWN:
        return neural.transformer(workspace, live=partial(_draw_job, workspace))
    return neural.pretrained(workspace, code)


def _draw_job(workspace: Workspace, job: Job) -> None:
    """The model as of its latest check. Between two checks, the picture is made only once."""
    if (so_far := cast("TransformerModel | None", job.progress.snapshot)) is None:
        return
    with shell.guard():
        asked, pictures = results.question(workspace), _LIVE.setdefault(so_far, {})
        if asked not in pictures:
            pictures[asked] = results.inside_picture(so_far, asked)
        _draw(workspace, pictures[asked])


def _draw(workspace: Workspace, picture: Picture) -> None:
    player.show(workspace, picture, position=STAGE, on_event=partial(_switch, workspace))


def _switch(workspace: Workspace, event: str, head: Any) -> None:
    off = set(workspace.get(HEADS_OFF))
    if event == "all":
        off.clear()
    else:
        layer, number = map(int, head)
        (off.add if event == "off" else off.discard)((layer, number))
    workspace.set(HEADS_OFF, tuple(sorted(off)))

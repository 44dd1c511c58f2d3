"""One step: how word2vec learns, on so few words that every number fits on screen."""

from core.errors import Message
from ui import trail
from ui.frame import controls
from ui.one_step import views
from ui.one_step.python import snippet
from ui.one_step.settings import VIEW

LEAD = Message("Watch word vectors being learned, on so few words that every number fits.")
VIEWS = {
    "onehot": views.cosines,
    "lookup": views.lookup,
    "step": views.softmax_step,
    "hundred": views.hundred_steps,
    "negatives": views.sampled_step,
    "fasttext": views.fasttext,
    "growth": views.growth,
}

with trail.page("one_step", LEAD, python=snippet) as workspace:
    row = controls.row()
    with row:
        view = controls.tabs(workspace, VIEW)
    VIEWS[view](workspace, row)

"""One step: how word2vec learns, on so few words that every number fits on screen."""

from core.errors import Message
from ui import trail
from ui.frame import controls
from ui.one_step import descent, growth, one_hot, pieces
from ui.one_step.settings import VIEW

LEAD = Message("Watch word vectors being learned, on so few words that every number fits.")
VIEWS = {
    "onehot": one_hot.show_cosines,
    "lookup": one_hot.show_lookup,
    "step": descent.show_softmax_step,
    "hundred": descent.show_hundred_steps,
    "negatives": descent.show_sampled_step,
    "fasttext": pieces.show,
    "growth": growth.show,
}

with trail.page("one_step", LEAD) as workspace:
    row = controls.row()
    with row:
        view = controls.tabs(workspace, VIEW)
    VIEWS[view](workspace, row)

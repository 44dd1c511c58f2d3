"""Watch BPE learn its merges, guess them, make them by hand, and look over the result."""

from core.errors import Message
from ui import trail
from ui.frame import controls
from ui.merges import by_hand, guess, held_out, vocabulary, watch
from ui.merges.python import snippet
from ui.merges.settings import VIEW

VIEWS = {
    "play": watch.show,
    "guess": guess.show,
    "hand": by_hand.show,
    "vocabulary": vocabulary.show,
    "held-out": held_out.show,
}
LEAD = Message("BPE joins the most frequent pair of symbols into a new token, again and again.")

with trail.page("merges", LEAD, python=snippet) as workspace:
    row = controls.row()  # each view adds its own controls to it
    with row:
        view = controls.tabs(workspace, VIEW)
    VIEWS[view](workspace, row)

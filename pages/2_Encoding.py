"""Step through the encoder's linked list and heap, or set our tokenizer beside real ones."""

from core.errors import Message
from ui import trail
from ui.encoding import compare, steps
from ui.encoding.python import snippet
from ui.encoding.settings import VIEW
from ui.frame import controls

LEADS = {
    "steps": Message(
        "To encode new text, apply the merges in the order they were learned: by rank."
    ),
    "compare": Message(
        "One text, many tokenizers. See where each cuts, and how many tokens it needs."
    ),
}
VIEWS = {"steps": steps.show, "compare": compare.show}
lead = LEADS[trail.current_workspace().get(VIEW)]

with trail.page("encoding", lead, python=snippet) as workspace:
    row = controls.row()  # each view adds its own controls to it
    with row:
        view = controls.tabs(workspace, VIEW)
    VIEWS[view](workspace, row)

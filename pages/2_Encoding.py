"""Step through the encoder's linked list and heap, or set our tokenizer beside real ones."""

from core.errors import Message
from ui import trail
from ui.encoding import compare, steps
from ui.encoding.settings import VIEW
from ui.frame import controls

LEADS = {
    "steps": Message(
        "To encode new text, apply the merges by rank. A heap always knows the next one."
    ),
    "compare": Message(
        "One text, many tokenizers. See where each cuts, and how many tokens it needs."
    ),
}

with trail.page("encoding", LEADS[trail.current_workspace().get(VIEW)]) as workspace:
    row = controls.row()
    with row:
        view = controls.tabs(workspace, VIEW)
    if view == "steps":
        steps.show(workspace, row)
    else:
        compare.show(workspace)

"""Step through the encoder's linked list and heap, or set our tokenizer beside real ones."""

from core.errors import Message
from ui import controls, shell
from ui.session import current_workspace
from ui.settings.encoding import VIEW
from ui.views import compare_tokenizers, encoding_steps

LEADS = {
    "steps": Message(
        "To encode new text, apply the merges by rank. A heap always knows the next one."
    ),
    "compare": Message(
        "One text, many tokenizers. See where each cuts, and how many tokens it needs."
    ),
}

with shell.page("encoding", LEADS[current_workspace().get(VIEW)]) as workspace:
    row = controls.row()
    with row:
        view = controls.tabs(workspace, VIEW)
    if view == "steps":
        encoding_steps.show(workspace, row)
    else:
        compare_tokenizers.show(workspace)

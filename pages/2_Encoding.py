"""Step through the encoder's linked list and heap, or set our tokenizer beside real ones."""

from core.errors import Message
from ui import controls, shell
from ui.settings.encoding import VIEW
from ui.views import compare_tokenizers, encoding_steps

LEAD = Message("To encode new text, apply the merges by rank. A heap always knows the next one.")

with shell.page("encoding", LEAD) as workspace:
    row = controls.row()
    with row:
        view = controls.tabs(workspace, VIEW)
    if view == "steps":
        encoding_steps.show(workspace, row)
    else:
        compare_tokenizers.show(workspace)

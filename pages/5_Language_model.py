"""Language model: train a small transformer on the corpus's own tokens, and look inside it."""

from core.errors import Message
from ui import trail
from ui.frame import controls, pins
from ui.language_model import inside, options, studies, training
from ui.language_model.python import snippet
from ui.language_model.settings import VIEW

LEAD = Message("A small transformer learns from your corpus to guess the next token. See how.")

with trail.page("language_model", LEAD, python=snippet) as workspace:
    with controls.row():
        view = controls.tabs(workspace, VIEW)
        if view == "inside":
            inside.model_and_sentence(workspace)
        else:
            options.length(workspace)
        with controls.more():
            if view == "inside":
                options.length(workspace)
            options.network(workspace)
        pinned = (
            pins.control(workspace, options.ALL, options.in_use) if view == "training" else None
        )

    match view:
        case "inside":
            inside.show(workspace)
        case "training":
            training.show(workspace, pinned)
        case "tying":
            studies.tying(workspace)
        case "map":
            studies.embedding_map(workspace)

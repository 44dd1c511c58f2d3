"""Language model: train a small transformer on the corpus's own tokens."""

from core.errors import Message
from ui import trail
from ui.frame import controls
from ui.frame.settings import SEED
from ui.language_model import studies, training
from ui.language_model.settings import VIEW
from ui.shared.transformer.settings import CONTEXT, LAYERS, ROUNDS, STEPS, TIED, WIDTH

LEAD = Message(
    "A small GPT learns to guess the next token. As the loss falls, read what it writes."
)

with trail.page("language_model", LEAD) as workspace:
    with controls.row():
        view = controls.tabs(workspace, VIEW)
        controls.stops(workspace, STEPS, [50, 100, 300, 600, 1000, 3000, 10_000], resets=[ROUNDS])
        controls.toggle(workspace, TIED)
        with controls.more():
            controls.slider(workspace, LAYERS, resets=[ROUNDS])
            controls.segments(workspace, WIDTH, resets=[ROUNDS])
            controls.stops(workspace, CONTEXT, [2, 4, 8, 16, 32, 64, 128], resets=[ROUNDS])
            controls.number(workspace, ROUNDS)
            controls.number(workspace, SEED)

    match view:
        case "training":
            training.show(workspace)
        case "tying":
            studies.tying(workspace)
        case "contest":
            studies.contest(workspace)
        case "map":
            studies.embedding_map(workspace)

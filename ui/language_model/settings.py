"""The Language model page's own settings."""

from core.errors import Message
from ui.frame.kinds import Choice

VIEW = Choice(
    "lm_view",
    Message("View"),
    "training",
    options={
        "training": Message("Training"),
        "tying": Message("Tied weights"),
        "contest": Message("Against the n-gram"),
        "map": Message("Its embeddings"),
    },
)

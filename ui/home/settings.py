"""Home's settings."""

from core.errors import Message
from ui.frame.kinds import Choice, Flag

PLOT = Choice(
    "counts",
    Message("Word frequencies"),
    "top",
    options={"top": Message("Commonest words"), "zipf": Message("All words by rank")},
)
# Set by the lesson cards that are about the corpus, so that it needs no scrolling.
CORPUS_FIRST = Flag("corpus_first", Message("Show the corpus above the trail"), False)

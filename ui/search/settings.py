"""The Search page's settings."""

from core.errors import Message
from ui.frame.kinds import Choice, Flag, Number

SEARCH_VIEW = Choice(
    "search",
    Message("View"),
    "tree",
    options={
        "tree": Message("Tree"),
        "candidates": Message("Candidates"),
        "quiz": Message("Guess the survivors"),
        "hand": Message("Pick the tokens"),
        "widths": Message("Width against cost"),
        "optimum": Message("Exact optimum"),
        "merging": Message("Why not dynamic programming?"),
    },
)
BUDGET = Number(
    "budget",
    Message("Node budget"),
    1000,
    low=1,
    high=10_000,
    help=Message("How many prefixes best-first search may open before it gives up."),
)
# A digest of the tree that the step, the opened nodes and the visitor's path point into.
TREE_DIGEST = Number("tree", Message("Tree"), 0, low=0, high=999_999, per_corpus=True)
QUESTION = Number("beam_quiz", Message("Question number"), 0, low=0, high=999_999, per_corpus=True)
ASK_TRANSFORMER = Flag("alike", Message("Train the transformer and ask it too"), False)

"""The Search page's settings."""

from typing import TYPE_CHECKING

from core.errors import Message
from core.lm.table_examples import EXAMPLES, Example
from ui.frame.kinds import Choice, Flag, Number, position
from ui.shared.decoding.paths import Paths
from ui.shared.decoding.settings import EXAMPLE, MODEL

if TYPE_CHECKING:
    from ui.frame.workspace import Workspace

DEFAULT_WIDTH, DEFAULT_DEPTH = 3, 5


def _example(workspace: "Workspace") -> Example:
    """A worked example brings the search that makes its point."""
    if workspace.get(MODEL) == "table":
        return EXAMPLES[workspace.get(EXAMPLE)]
    return Example({}, DEFAULT_WIDTH, DEFAULT_DEPTH)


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
        "merging": Message("Why not merge?"),
    },
)
BEAM_WIDTH = Number(
    "beams",
    Message("Beam width"),
    lambda workspace: _example(workspace).width,
    low=1,
    high=8,
    help=Message("How many prefixes survive each step. Width 1 is greedy."),
)
DEPTH = Number(
    "depth", Message("Depth"), lambda workspace: _example(workspace).steps, low=1, high=20
)
PENALTY = Number(
    "penalty",
    Message("Length penalty"),
    0.0,
    low=-1.0,
    high=2.0,
    step=0.1,
    help=Message(
        "Texts are ranked by log-probability ÷ length to this power. "
        "At 0 short texts are favoured; at 1 the average per token decides."
    ),
)
ENDINGS = Choice(
    "endings",
    Message("At the end token"),
    "finish",
    options={
        "finish": Message("Finish the text"),
        "continue": Message("Write on"),
        "forbid": Message("Never choose it"),
    },
)
BUDGET = Number("budget", Message("Node budget"), 1000, low=1, high=10_000)
QUESTION = Number("beam_quiz", Message("Question number"), 0, low=0, high=999_999, per_corpus=True)
ASK_TRANSFORMER = Flag("alike", Message("Train the transformer and ask it too"), False)
TREE_STEP = position("level")
OPENED = Paths("opened", Message("Expanded nodes"), (), per_corpus=True)
YOUR_PATH = Paths("path", Message("Your path"), (), most=1, per_corpus=True)

# What points into one particular tree, and is forgotten when the tree changes.
TREE_MARKS = (TREE_STEP, OPENED, YOUR_PATH)

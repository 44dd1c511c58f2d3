"""Which language model writes, and from what prompt. Search, Sampling and Tasks share these."""

from typing import TYPE_CHECKING

from core import hub
from core.errors import Message
from core.lm.ngram import MAX_ORDER
from core.lm.table_examples import EXAMPLES, Example
from ui.frame.kinds import Choice, Number, Text, position
from ui.shared.decoding.paths import Paths

if TYPE_CHECKING:
    from ui.frame.workspace import Workspace


# The defaults are results, and results read these settings: hence the late imports.
def _opening_model(workspace: Workspace) -> str:
    from ui.shared.decoding.prompts import opening_model

    return opening_model(workspace)


def _opening_prompt(workspace: Workspace) -> str:
    from ui.shared.decoding.prompts import opening_prompt

    return opening_prompt(workspace)


OWN_MODELS = {
    "table": Message("Probability table"),
    "words": Message("N-gram on words"),
    "bpe": Message("N-gram on BPE tokens"),
    "transformer": Message("Your transformer"),
}
MODEL = Choice(
    "model",
    Message("Model"),
    _opening_model,
    options={**OWN_MODELS, **{entry.code: entry.name for entry in hub.language_models()}},
)
PROMPT = Text("prompt", Message("Prompt"), _opening_prompt, longest=300, per_corpus=True)
DEFAULT_ORDER = 3
ORDER = Number(
    "order",
    Message("N-gram order"),
    DEFAULT_ORDER,
    low=1,
    high=MAX_ORDER,
    help=Message("An n-gram of order n reads the last n − 1 tokens."),
)
EXAMPLE = Choice(
    "example",
    Message("Worked example"),
    lambda workspace: f"like-{workspace.corpus.language}",
    options={
        "like-en": "I like …",
        "like-zh": "我喜欢 …",
        "sine": Message("Five tokens, weighted by a sine"),
        "ending": Message("End now, or go on?"),
        "wider": Message("A wider beam that loses"),
        "nucleus": Message("Three tokens for top-p"),
    },
)
TABLE_ROWS = Text("table", Message("Probability table"), "", longest=6000)  # empty: the example's

DEFAULT_WIDTH, DEFAULT_DEPTH = 3, 5


def _example(workspace: Workspace) -> Example:
    """A worked example brings the search that makes its point."""
    if workspace.get(MODEL) == "table":
        return EXAMPLES[workspace.get(EXAMPLE)]
    return Example({}, DEFAULT_WIDTH, DEFAULT_DEPTH)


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
TREE_STEP = position("level")
OPENED = Paths("opened", Message("Expanded nodes"), (), per_corpus=True)
YOUR_PATH = Paths("path", Message("Your path"), (), most=1, per_corpus=True)

# What points into one particular tree, and is forgotten when the tree changes.
TREE_MARKS = (TREE_STEP, OPENED, YOUR_PATH)

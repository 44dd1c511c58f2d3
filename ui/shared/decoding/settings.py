"""Which language model writes, and from what prompt. Search, Sampling and Tasks share these."""

from typing import TYPE_CHECKING

from core import hub
from core.errors import Message
from core.lm.ngram import MAX_ORDER
from ui.frame.kinds import Choice, Number, Text

if TYPE_CHECKING:
    from ui.frame.workspace import Workspace


# The defaults are results, and results read these settings: hence the late imports.
def _opening_model(workspace: "Workspace") -> str:
    from ui.shared.decoding.prompts import opening_model

    return opening_model(workspace)


def _opening_prompt(workspace: "Workspace") -> str:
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

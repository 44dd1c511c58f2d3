"""The tokenizer's settings."""

from typing import TYPE_CHECKING, cast

from core.bpe.alphabet import Unit, alphabet_size
from core.errors import Message
from ui.frame.kinds import Choice, Number, Text, position

if TYPE_CHECKING:
    from ui.frame.workspace import Workspace

LARGEST_VOCABULARY = 32_000
USUAL_MERGES = 2000


def unit_of(workspace: "Workspace") -> Unit:
    return cast(Unit, workspace.get(UNIT))


def symbol_count(workspace: "Workspace") -> int:
    return workspace.run(alphabet_size, workspace.corpus.text, unit_of(workspace))


def _usual_size(workspace: "Workspace") -> int:
    """A round size with room for the usual merges, however many symbols the script has."""
    return min(-(-(symbol_count(workspace) + USUAL_MERGES) // 500) * 500, LARGEST_VOCABULARY)


UNIT = Choice(
    "unit",
    Message("Start from"),
    "char",
    options={"char": Message("Characters"), "byte": Message("Bytes")},
    help=Message(
        "Characters are easier to read. With the 256 bytes, as in GPT-2, no text is ever unknown."
    ),
)
VOCABULARY = Number(
    "vocabulary",
    Message("Vocabulary size"),
    _usual_size,
    low=1,
    high=LARGEST_VOCABULARY,
    per_corpus=True,
)

# These point into one particular tokenizer.
STEP = position("merge")
QUESTION = position("merge-question")
TOKEN = Number("token", Message("Token"), -1, low=-1, high=1_000_000, per_corpus=True)
# Pairs of token ids, as in 6-4.5-7
CHOICES = Text("hand", Message("Your merges"), "", longest=2000, per_corpus=True)

"""The settings of the text itself, which every page reads."""

from core.errors import Message
from ui.frame.kinds import Text

SENTENCE = Text(
    "text", Message("Your sentence"), lambda workspace: workspace.corpus.opening, per_corpus=True
)
WORD_LIST = Text(
    "word_list",
    Message("Words to keep whole or to split"),
    "",
    longest=2000,
    per_corpus=True,
)

"""The settings of the text itself, which every page reads."""

from core.corpus.opening import opening_sentence
from core.errors import Message
from ui.frame.kinds import Text

SENTENCE = Text(
    "text",
    Message("Your sentence"),
    lambda workspace: workspace.run(opening_sentence, workspace.corpus.text),
    per_corpus=True,
)

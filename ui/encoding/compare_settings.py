"""The settings of the tokenizer comparison."""

from core.errors import Message
from ui.frame.kinds import Choice

# The same sentence twice.
ENGLISH, CHINESE = "I love natural language processing.", "我爱自然语言处理。"

TEXTS = Choice(
    "compare",
    Message("Text to compare"),
    "own",
    options={"own": Message("Your sentence"), "languages": Message("English and Chinese")},
)

"""The settings of the Encoding page."""

from core.errors import Message
from ui.frame.kinds import Choice, Text, position

EXAMPLES = {"highest": "(e,s) (es,t) (h,i)", "abc": "(b,c) (a,b)"}  # text: rules

VIEW = Choice(
    "encoding",
    Message("View"),
    "steps",
    options={"steps": Message("Step by step"), "compare": Message("Compare")},
)
SOURCE = Choice(
    "rules-from",
    Message("Merge rules"),
    "trained",
    options={"trained": Message("Trained"), "typed": Message("Typed by hand")},
)
RULES = Text(
    "rules",
    Message("Rules, by rank"),
    EXAMPLES["highest"],
    help=Message("Each rule joins two tokens: `(e,s) (es,t)`. `</w>` is the end of a word."),
)
RULES_TEXT = Text("rules-text", Message("Text to encode"), "highest", longest=200)
STEP = position("encode-step")

# The same sentence twice.
ENGLISH, CHINESE = "I love natural language processing.", "我爱自然语言处理。"

TEXTS = Choice(
    "compare",
    Message("Text to compare"),
    "own",
    options={"own": Message("Your sentence"), "languages": Message("English and Chinese")},
)

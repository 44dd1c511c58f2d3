"""The settings of the Encoding page."""

from core import hub
from core.errors import Message
from ui.frame.kinds import Choice, Flag, Text, position
from ui.frame.stamps import stamp

EXAMPLES = {"highest": "(e,s) (es,t) (h,i)", "abc": "(b,c) (a,b)"}  # text: rules
CHINESE_EXAMPLES = {"我们用计算机": "(计,算) (计算,机) (我,们)", "大学生": "(学,生) (大,学)"}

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
STEP_STAMP = stamp("encode-of")

# The same sentence twice.
ENGLISH, CHINESE = "I love natural language processing.", "我爱自然语言处理。"

TEXTS = Choice(
    "compare",
    Message("Text to compare"),
    "own",
    options={
        "own": Message("Your lines"),
        "languages": Message("English and Chinese"),
        "whole": Message("Whole text"),
    },
)
LINES = Text("compare-text", Message("Your lines"), "", longest=2000, per_corpus=True)


_NAMES = {entry.code: entry.name for entry in hub.TOKENIZERS}


def _switch(code: str) -> Flag:
    return Flag(code, Message("Compare with {name}", name=_NAMES[code]), False)


# Whether each pretrained tokenizer joins Compare. The keys are their codes in `hub`.
GPT2, BERT, SMOLLM2 = map(_switch, ("gpt2-tokenizer", "bert-tokenizer", "smollm2-tokenizer"))
BERT_CHINESE, XLM_R = map(_switch, ("bert-chinese-tokenizer", "xlm-roberta-tokenizer"))
KNOW_CHINESE = (BERT_CHINESE, XLM_R)
SWITCHES = {switch.key: switch for switch in (GPT2, BERT, SMOLLM2, *KNOW_CHINESE)}

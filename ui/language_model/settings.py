"""The Language model page's own settings."""

import re
from dataclasses import dataclass

from core import hub
from core.errors import Message
from core.lm.inside import Head
from ui.frame.kinds import Choice, Setting, Text, position

OWN = "transformer"  # the code that it has on Search and Sampling too


@dataclass(frozen=True, eq=False)
class _View(Choice):
    def parse(self, text: str) -> str:
        """Links name the contest with the n-gram, which is part of Training, as `contest`."""
        return super().parse("training" if text == "contest" else text)


@dataclass(frozen=True, eq=False)
class _Heads(Setting[tuple[Head, ...]]):
    """Written as layer-head, counted from 1 as on the screen: 1-2.2-1"""

    def parse(self, text: str) -> tuple[Head, ...]:
        if not re.fullmatch(r"([1-9]\d?-[1-9]\d?(\.|$)){0,400}", text):
            raise ValueError(text)
        return tuple((int(a) - 1, int(b) - 1) for a, b in re.findall(r"(\d+)-(\d+)", text))

    def write(self, value: tuple[Head, ...]) -> str:
        return ".".join(f"{layer + 1}-{head + 1}" for layer, head in value)


VIEW = _View(
    "lm_view",
    Message("View"),
    "inside",
    options={
        "inside": Message("Look inside"),
        "training": Message("Training"),
        "tying": Message("Tied weights"),
        "map": Message("Its embeddings"),
    },
)
INSPECTED = Choice(
    "lm_model",
    Message("Model"),
    OWN,
    options={OWN: Message("Your transformer")} | {it.code: it.name for it in hub.language_models()},
)
OTHER_SENTENCE = Text("lm_other", Message("Another sentence"), "", per_corpus=True)
HEADS_OFF = _Heads("lm_off", Message("Heads switched off"), (), per_corpus=True)
STAGE = position("lm_stage")

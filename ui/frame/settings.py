"""Settings that belong to no one page."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode

from core.corpus.samples import SAMPLES, add_course
from core.errors import Message
from ui import host
from ui.frame.kinds import Choice, Flag, Number, Setting, Text
from ui.frame.registry import SETTINGS

Values = Mapping[Setting[Any], Any]

add_course(host.CORPORA)

LANGUAGE = Choice("lang", Message("Language"), "en", options={"en": "EN", "zh": "中文"})
SAMPLE = Choice(
    "sample",
    Message("Sample"),
    lambda workspace: workspace.get(LANGUAGE),  # each language's default sample has its code
    options={code: sample.title for code, sample in SAMPLES.items()},
)
UPLOAD = Flag("upload", Message("Own corpus"), False)
DIGEST = Text("file", Message("Own corpus"), "", longest=64)  # which upload; see `links.public`
SEED = Number(
    "seed",
    Message("Seed"),
    0,
    low=0,
    high=999_999,
    help=Message("The same corpus, settings and seed always give the same result."),
)
CARD = Text("card", Message("Lesson card"), "", longest=80)
TOUR = Flag("tour", Message("Lecture tour"), False)


@dataclass(frozen=True, eq=False)
class Run(Setting[Values]):
    """The values of other settings, written as an address of their own."""

    def parse(self, text: str) -> Values:
        pairs = parse_qsl(text, keep_blank_values=True, strict_parsing=True)
        if any(key not in SETTINGS or SETTINGS[key] in NOT_PINNED for key, _ in pairs):
            raise ValueError(text)
        return {SETTINGS[key]: SETTINGS[key].parse(value) for key, value in pairs}

    def write(self, value: Values) -> str:
        return urlencode({setting.key: setting.write(held) for setting, held in value.items()})


PINNED = Run("pinned", Message("Pinned run"), {})
NOT_PINNED: tuple[Setting[Any], ...] = (PINNED, LANGUAGE, CARD, TOUR)

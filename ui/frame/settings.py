"""Settings that belong to no one page."""

from core.corpus.samples import SAMPLES
from core.errors import Message
from ui.frame.kinds import Choice, Flag, Number, Text

LANGUAGE = Choice("lang", Message("Language"), "en", options={"en": "EN", "zh": "中文"})
SAMPLE = Choice(
    "sample",
    Message("Sample"),
    lambda workspace: workspace.get(LANGUAGE),  # each language's default sample has its code
    options={code: sample.title for code, sample in SAMPLES.items()},
)
UPLOAD = Flag("upload", Message("Own corpus"), False)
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

"""The Sampling page's settings."""

from core.errors import Message
from ui.frame.kinds import Choice, Number, position
from ui.shared.decoding.settings import ENDINGS, MODEL

SAMPLING_VIEW = Choice(
    "sampling",
    Message("View"),
    "draws",
    options={
        "draws": Message("Draw by draw"),
        "tally": Message("1,000 draws"),
        "compare": Message("Four strategies"),
    },
)
TEMPERATURE = Number(
    "temperature",
    Message("Temperature"),
    0.8,
    low=0.0,
    high=3.0,
    step=0.05,
    help=Message("Below 1 sharpens the distribution and above 1 flattens it. 0 is greedy."),
)
TOP_K = Number(
    "top_k",
    Message("Top-k"),
    8,
    low=0,
    high=1000,
    help=Message("Keep only the k likeliest tokens. 0 keeps them all."),
)
TOP_P = Number(
    "top_p",
    Message("Top-p"),
    0.9,
    low=0.01,
    high=1.0,
    step=0.01,
    help=Message("Keep the fewest tokens whose probabilities reach p. 1 keeps them all."),
)
LENGTH = Number("length", Message("Tokens to write"), 20, low=1, high=60)
SAMPLING_ENDINGS = Choice(
    "at_end",
    ENDINGS.label,
    lambda workspace: "finish" if workspace.get(MODEL) == "table" else "continue",
    options=ENDINGS.options,
)
DRAW = Number("draw", Message("Step"), 1, low=0, high=LENGTH.high, per_corpus=True)
RUN = position("sampled_run")

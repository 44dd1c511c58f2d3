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
MIN_P = Number(
    "min_p",
    Message("Min-p"),
    0.0,
    low=0.0,
    high=1.0,
    step=0.01,
    help=Message("Keep only the tokens that are at least p times as likely as the best. 0 is off."),
)
REPETITION_PENALTY = Number(
    "repetition",
    Message("Repetition penalty"),
    1.0,
    low=1.0,
    high=5.0,
    step=0.05,
    help=Message("Lowers the score of each token that the text already has. 1 is off."),
)
LENGTH = Number("length", Message("Tokens to write"), 20, low=1, high=120)
COMPARED_LENGTH = 70  # in Four strategies: a search needs some room before it repeats itself
SAMPLING_ENDINGS = Choice(
    "at_end",
    ENDINGS.label,
    lambda workspace: "finish" if workspace.get(MODEL) == "table" else "continue",
    options=ENDINGS.options,
    help=Message("The token <end> closes a sentence."),
)
DRAW = Number("draw", Message("Step"), 1, low=0, high=LENGTH.high, per_corpus=True)
RUN = position("sampled_run")

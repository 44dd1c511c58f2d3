"""The tokenizer's settings."""

from core.errors import Message
from ui.frame.kinds import Choice, Number, Text, position

LARGEST_VOCABULARY = 32_000
HAND_CHARACTERS = 1500  # few enough to merge by hand


def _token(key: str) -> Number[int]:
    return Number(key, Message("Token"), -1, low=-1, high=1_000_000, per_corpus=True)


UNIT = Choice(
    "unit",
    Message("Start from"),
    "char",
    options={"char": Message("Characters"), "byte": Message("Bytes")},
    help=Message(
        "Characters are easier to read. With the 256 bytes, as in GPT-2, no text is ever unknown."
    ),
)
# Read it with `results.vocabulary_size`: its default follows from the corpus's alphabet.
VOCABULARY = Number(
    "vocabulary", Message("Vocabulary size"), 0, low=1, high=LARGEST_VOCABULARY, per_corpus=True
)

# These point into one particular tokenizer.
STEP = position("merge")
TOKEN = _token("token")  # whose family tree is open
CLICKED_IN_MERGES = _token("merges-token")  # whose words are open
CLICKED_IN_ENCODING = _token("encoding-token")
# Pairs of token ids, as in 6-4.5-7: room for ten signs a merge, and a merge for every byte.
CHOICES = Text("hand", Message("Your merges"), "", longest=40 * HAND_CHARACTERS, per_corpus=True)
POINTERS = (STEP, TOKEN, CLICKED_IN_MERGES, CLICKED_IN_ENCODING, CHOICES)

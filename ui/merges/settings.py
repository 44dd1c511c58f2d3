"""The Merges page's settings."""

from core.errors import Message
from ui.frame.kinds import Choice, Number, Text, position
from ui.frame.stamps import stamp

VIEW = Choice(
    "merges",
    Message("View"),
    "play",
    options={
        "play": Message("Watch"),
        "guess": Message("Guess"),
        "hand": Message("By hand"),
        "vocabulary": Message("Vocabulary"),
        "held-out": Message("Held-out"),
    },
)
QUERY = Text("find-token", Message("Find tokens"), "", longest=100, per_corpus=True)
HAND_TEXT = Choice(
    "hand-text",
    Message("Words to merge"),
    "hug",
    options={
        "hug": "hug, pug, pun",
        "hug-zh": "大学生、大学城",
        "corpus": Message("Start of the corpus"),
    },
    per_corpus=True,
)

QUIZ_SEED = Number("merge-quiz", Message("Set of questions"), 0, low=0, high=999_999)
QUIZ_STAMP = stamp("merge-quiz-of")
QUESTION = position("merge-question")
# The option chosen for each question, or a dash: 2-01
GUESSES = Text("merge-guesses", Message("Your guesses"), "", longest=20)

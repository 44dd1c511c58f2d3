"""The Merges page's settings."""

from core.errors import Message
from ui.frame.kinds import Choice, Text

SMALL_CORPUS = 1500  # characters: few enough to merge by hand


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
    lambda workspace: "corpus" if len(workspace.corpus.text) <= SMALL_CORPUS else "hug",
    options={"hug": "hug, pug, pun", "corpus": Message("Start of the corpus")},
    per_corpus=True,
)

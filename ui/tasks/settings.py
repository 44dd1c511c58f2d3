"""The Tasks page's settings. Each task keeps its own text, as each wants a different kind."""

from core.errors import Message
from ui.frame.kinds import Choice, Flag, Number, Text, position
from ui.shared.decoding.paths import Paths

TASK = Choice(
    "task",
    Message("Task"),
    "classification",
    options={
        "classification": Message("Classification"),
        "regression": Message("Regression"),
        "entities": Message("Named entities"),
        "entailment": Message("Entailment"),
        "translation": Message("Translation"),
        "language": Message("Language model"),
    },
)
STAGE = position("task-stage")
RUN = Flag("task-run", Message("Run the model"), False)

REVIEW = Text("task-review", Message("A sentence"), "The plot is thin, but I loved every minute.")
QUESTION = Text("task-question", Message("A question"), "What do bees make?")
PASSAGE = Text("task-passage", Message("A passage"), "Bees make honey from nectar.")
NAMES = Text(
    "task-names",
    Message("A sentence"),
    "Marie Curie left Warsaw to study at the Sorbonne in Paris.",
)
PREMISE = Text("task-premise", Message("Premise"), "A dog is running in the park.")
HYPOTHESIS = Text("task-hypothesis", Message("Hypothesis"), "The dog is asleep.")
SOURCE = Text("task-source", Message("A sentence"), "I would like a cup of tea.")

TARGET = Choice(
    "task-target",
    Message("Translate into"),
    "German",
    options={
        "German": Message("German"),
        "French": Message("French"),
        "Romanian": Message("Romanian"),
    },
)
WIDTH = Number("translation-width", Message("Beam width"), 3, low=1, high=5)
TREE_STEP = position("translation-step")
OPENED = Paths("translation-open", Message("Expanded nodes"), ())

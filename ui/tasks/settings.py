"""The Tasks page's settings. Each task keeps its own text, as each wants a different kind."""

from core.errors import Message
from core.pictures.tasks.plans import FEATURE_NAMES
from core.tasks.translation import LENGTH_PENALTY
from ui.frame.kinds import Choice, Flag, Inputs, Number, Text, position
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
PENALTY = Number(
    "translation-penalty",
    Message("Length penalty"),
    LENGTH_PENALTY,
    low=0.0,
    high=2.0,
    step=0.25,
    help=Message(
        "A finished text's log-probability is divided by its length to this power. At 0, a "
        "translation can win by leaving words out."
    ),
)
TREE_STEP = position("translation-step")
OPENED = Paths("translation-open", Message("Expanded nodes"), ())


def _linked_approach(workspace: Inputs) -> str:
    """A link that runs a pretrained model, or holds a text for one, opens on that model."""
    is_pretrained = workspace.get(RUN) or any(map(workspace.chosen, (REVIEW, QUESTION, PASSAGE)))
    return "pretrained" if is_pretrained else "train"


APPROACH = Choice(
    "task-model",
    Message("Model"),
    _linked_approach,
    options={"train": Message("Train on a table"), "pretrained": Message("Pretrained")},
)
OWN = "own"
TABLE = Choice(
    "task-table",
    Message("Labelled table"),
    "en",
    options={
        "en": Message("English reviews"),
        "zh": Message("Chinese reviews"),
        OWN: Message("My table"),
    },
)
TABLE_FILE = Text("task-file", Message("Labelled table"), "", longest=8)  # which upload
# Columns go by number, from 1, so that a link holds no word of an upload.
TEXT_COLUMN = Number("task-texts", Message("Text column"), 1, low=1, high=100_000)
LABEL_COLUMNS = {
    task: Number(key, Message("Label column"), 2, low=1, high=100_000)
    for task, key in (("classification", "task-classes"), ("regression", "task-numbers"))
}
CLASS_COLUMN, NUMBER_COLUMN = LABEL_COLUMNS.values()
FEATURES = Choice(
    "task-features",
    Message("Features"),
    "counts",
    options={str(kind): name for kind, name in FEATURE_NAMES.items()},
    help=Message(
        "How a text becomes the one vector that the head reads: by counting its words, by adding "
        "up their embeddings, or through a pretrained multilingual transformer (one download)."
    ),
)
VECTORS_FROM = Choice(
    "task-vectors",
    Message("Word vectors from"),
    "corpus",
    options={"corpus": Message("The corpus"), "table": Message("The table's texts")},
)
TRIED = Text("task-sentence", Message("A sentence"), "", longest=2000, per_corpus=True)
OF_A_TABLE = (TABLE_FILE, TEXT_COLUMN, CLASS_COLUMN, NUMBER_COLUMN, VECTORS_FROM, TRIED)


def is_trained(workspace: Inputs) -> bool:
    """Whether the task on screen is trained here, on a table."""
    return workspace.get(TASK) in LABEL_COLUMNS and workspace.get(APPROACH) == "train"

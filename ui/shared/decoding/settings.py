"""Which language model writes, and from what prompt. Search, Sampling and Tasks share these."""

from core import hub
from core.errors import Message
from core.lm.ngram import MAX_ORDER
from core.lm.table_examples import EXAMPLES, Example
from ui.frame.kinds import Choice, Inputs, Number, Text, position
from ui.frame.settings import SAMPLE, SEED, UPLOAD
from ui.shared.decoding.paths import Paths

OWN_MODELS = {
    "table": Message("Probability table"),
    "words": Message("N-gram on words"),
    "bpe": Message("N-gram on BPE tokens"),
    "transformer": Message("Your transformer"),
}
MODEL = Choice(
    "model",
    Message("Model"),
    # Three words are too few for an n-gram to offer any choice.
    lambda workspace: (
        "table"
        if workspace.get(SAMPLE) in ("hug", "hug-zh") and not workspace.get(UPLOAD)
        else "words"
    ),
    options={**OWN_MODELS, **{entry.code: entry.name for entry in hub.language_models()}},
    help=Message(
        "What scores the next token. An n-gram counts what follows the last few tokens in the "
        "corpus. A transformer is a neural network that reads the whole text so far."
    ),
)
# Until the visitor types one, each page takes a prompt from the corpus: see `prompts.py`.
PROMPT = Text("prompt", Message("Prompt"), "", longest=300, per_corpus=True)
DEFAULT_ORDER = 3
ORDER = Number(
    "order",
    Message("N-gram order"),
    DEFAULT_ORDER,
    low=1,
    high=MAX_ORDER,
    help=Message(
        "An n-gram of order n predicts a token by counting what follows the last n − 1 tokens "
        "in the corpus."
    ),
)
EXAMPLE = Choice(
    "example",
    Message("Worked example"),
    lambda workspace: f"like-{workspace.corpus.language}",
    options={
        "like-en": "I like …",
        "like-zh": "我喜欢 …",
        "sine": Message("Five tokens, weighted by a sine"),
        "ending": Message("End now, or go on?"),
        "wider": Message("A wider beam that loses"),
        "nucleus": Message("Three tokens for top-p"),
        "ending-zh": Message("End now, or go on?"),
        "wider-zh": Message("A wider beam that loses"),
        "nucleus-zh": Message("Three tokens for top-p"),
    },
)
TABLE_ROWS = Text("table", Message("Probability table"), "", longest=6000)  # empty: the example's

DEFAULT_WIDTH, DEFAULT_DEPTH = 3, 5


def _example(workspace: Inputs) -> Example:
    """A worked example brings the search that makes its point."""
    if workspace.get(MODEL) == "table":
        return EXAMPLES[workspace.get(EXAMPLE)]
    return Example({}, DEFAULT_WIDTH, DEFAULT_DEPTH)


BEAM_WIDTH = Number(
    "beams",
    Message("Beam width"),
    lambda workspace: _example(workspace).width,
    low=1,
    high=8,
    help=Message("How many prefixes survive each step. Width 1 is greedy."),
)
DEPTH = Number(
    "depth",
    Message("Depth"),
    lambda workspace: _example(workspace).steps,
    low=1,
    high=20,
    help=Message("How many tokens to write."),
)
PENALTY = Number(
    "penalty",
    Message("Length penalty"),
    0.0,
    low=-1.0,
    high=2.0,
    step=0.1,
    help=Message(
        "Texts are ranked by log-probability ÷ length to this power. "
        "At 0 short texts are favoured; at 1 the average per token decides."
    ),
)
ENDINGS = Choice(
    "endings",
    Message("At the end token"),
    # Equal length. Writing on would give that too, but the beam would still win by ending its
    # sentence at once, since <end> after a full stop costs nothing. A table has its own endings.
    lambda workspace: "finish" if workspace.get(MODEL) == "table" else "forbid",
    help=Message(
        "The token <end> closes a sentence. If it finishes the text, texts differ in length, "
        "and the shorter one is favoured."
    ),
    options={
        "finish": Message("Finish the text"),
        "continue": Message("Write on"),
        "forbid": Message("Never choose it"),
    },
)
NO_REPEAT = Number(
    "no_repeat",
    Message("Ban repeated n-grams"),
    0,
    low=0,
    high=6,
    help=Message("At 3, a search never writes the same three tokens in a row twice. 0 is off."),
)
DRAW_SEED = Number(
    "draw_seed",
    Message("Seed for draws"),
    lambda workspace: workspace.get(SEED),
    low=SEED.low,
    high=SEED.high,
    help=Message("It fixes the random draws and the quiz, and never changes a trained model."),
)
TREE_STEP = position("level")
OPENED = Paths("opened", Message("Expanded nodes"), (), per_corpus=True)
YOUR_PATH = Paths("path", Message("Your path"), (), most=1, per_corpus=True)
EXPLAINED = Paths("why", Message("Explained node"), (), most=1, per_corpus=True)

# What points into one particular tree, and is forgotten when the tree changes.
TREE_MARKS = (TREE_STEP, OPENED, YOUR_PATH, EXPLAINED)

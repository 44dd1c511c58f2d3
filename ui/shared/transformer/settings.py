"""The Language model page's settings. Search and Sampling use the transformer that they shape."""

from core.corpus import Corpus
from core.errors import Message
from ui.frame.kinds import Choice, Flag, Number


def _is_short(corpus: Corpus) -> bool:
    """Under about 30,000 tokens: more than a few passes would only learn the text by heart."""
    return len(corpus.text) < (45_000 if corpus.language == "zh" else 130_000)


STEPS = Number(
    "lm_steps",
    Message("Training steps"),
    lambda workspace: 100 if _is_short(workspace.corpus) else 300,
    low=10,
    high=10_000,
    help=Message("One step learns from 16 short stretches of the corpus, drawn at random."),
)
ROUNDS = Number("lm_rounds", Message("Rounds of training"), 1, low=1, high=20, per_corpus=True)
TIED = Flag(
    "lm_tied",
    Message("Tie output to embedding"),
    True,
    help=Message("One matrix both looks up the input tokens and scores the next one."),
)
LAYERS = Number("lm_layers", Message("Layers"), 2, low=1, high=6)
WIDTH = Choice(
    "lm_width",
    Message("Vector size"),
    "64",
    options={size: size for size in ("32", "64", "96", "128", "192")},
)
CONTEXT = Number("lm_context", Message("Context (tokens)"), 32, low=2, high=128)

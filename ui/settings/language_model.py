"""The Language model page's settings. Search and Sampling use the transformer that they shape."""

from core.errors import Message
from ui.settings.kinds import Choice, Flag, Number

VIEW = Choice(
    "lm_view",
    Message("View"),
    "training",
    options={
        "training": Message("Training"),
        "tying": Message("Tied weights"),
        "contest": Message("Against the n-gram"),
        "map": Message("Its embeddings"),
    },
)
STEPS = Number(
    "lm_steps",
    Message("Training steps"),
    # A short text is learned by heart within a few passes; more steps would only show that.
    lambda workspace: 100 if len(workspace.corpus.text) < 20_000 else 300,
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

"""The Language model page's settings. Search and Sampling use the transformer that they shape."""

from core.errors import Message
from core.lm.transformer.settings import QUICK_STEPS, Recipe, Shape
from ui.frame.kinds import Choice, Flag, Number

QUICK = Flag(
    "lm_quick",
    Message("Quick run"),
    False,
    help=Message("Train for a few seconds only. On a book, the n-gram will still be ahead."),
)
STEPS = Number(
    "lm_steps",
    Message("Training steps"),
    QUICK_STEPS,  # unless chosen, `results.recipe` suits the steps to the corpus
    low=10,
    high=10_000,
    help=Message("One step learns from 32 short stretches of the corpus."),
)
ROUNDS = Number("lm_rounds", Message("Rounds of training"), 1, low=1, high=20, per_corpus=True)
START = Choice(
    "lm_start",
    Message("Embedding starts from"),
    Recipe.start,
    options={"word2vec": Message("word2vec vectors"), "random": Message("Random numbers")},
    help=Message(
        "Either word2vec first learns a vector for each token from the training text, or the "
        "transformer learns them all by itself (end to end)."
    ),
)
TIED = Flag(
    "lm_tied",
    Message("Tie output to embedding"),
    Shape.tied,
    help=Message("One matrix both looks up the input tokens and scores the next one."),
)
LAYERS = Number("lm_layers", Message("Layers"), Shape.layers, low=1, high=6)
WIDTH = Choice(
    "lm_width",
    Message("Vector size"),
    str(Shape.width),  # unless chosen, `results.shape` suits it to the corpus
    options={size: size for size in ("32", "64", "96", "128", "192")},
    help=Message("Each attention head takes 32 of a vector's numbers."),
)
CONTEXT = Number(
    "lm_context",
    Message("Context (tokens)"),
    Shape.context,
    low=2,
    high=128,
    help=Message("The most tokens that the model reads at once."),
)

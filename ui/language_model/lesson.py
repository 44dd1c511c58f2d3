"""The Language model page's guide."""

from core.errors import Message
from ui.frame.card import Card, Lesson
from ui.frame.settings import PINNED, SAMPLE
from ui.language_model.settings import HEADS_OFF, STAGE, VIEW
from ui.shared.transformer.settings import START, STEPS

LESSON = Lesson(
    idea=Message(
        "A **language model** gives every token a probability of coming next. A **transformer** "
        "looks up a vector for each token, lets each position gather from the earlier ones "
        "(**attention**, in several **heads** at once), and scores the whole vocabulary from the "
        "result. Training lowers the **loss**, its surprise at the token that really came. Some "
        "text is kept out of training: the **validation text** picks the best weights, and the "
        "**test text** scores them."
    ),
    cards=(
        Card(
            "context",
            Message("One word, two vectors"),
            Message(
                "Under the table, one token stands in two sentences. It starts from one embedding "
                "row, so the cosine is 1. Step forward: from attention on, its two vectors differ."
            ),
            {STAGE: 0},
            any_text=True,
        ),
        Card(
            "heads",
            Message("Switch the heads off"),
            Message(
                "The first layer's heads are off. Click tokens, and compare the probabilities on "
                "the right with “all on”. Then drag the training slider back to step 0."
            ),
            {HEADS_OFF: ((0, 0), (0, 1), (0, 2))},
            any_text=True,
        ),
        Card(
            "learning",
            Message("From random words to sentences"),
            Message(
                "At step 0 it writes common tokens in no order. Read down the samples: "
                "as order appears, the validation curve falls by more than a third."
            ),
            {VIEW: "training"},
        ),
        Card(
            "overtaking",
            Message("Learning against counting"),
            Message(
                "Each dashed line is an n-gram, which only counts. The transformer starts above "
                "them all, and ends below them all."
            ),
            {VIEW: "training"},
        ),
        Card(
            "overfitting",
            Message("Learning by heart"),
            Message(
                "On a short text, the training curve keeps falling after the validation curve has "
                "turned upwards. The star marks the weights that are kept."
            ),
            {VIEW: "training", SAMPLE: "tales-en", STEPS: 300},
            {SAMPLE: "tales-zh"},
        ),
        Card(
            "pretrained",
            Message("Pretrained, or end to end?"),
            Message(
                "A learns its embedding from random numbers, end to end. B starts from word2vec's "
                "vectors, and is ahead by step 25."
            ),
            {VIEW: "training", STEPS: 100, PINNED: {START: "random", STEPS: 100}},
        ),
        Card(
            "tying",
            Message("One matrix, two jobs"),
            Message(
                "Tied, the model has fewer parameters, and a step also changes rows of the "
                "embedding that it did not read. Untied, it changes only those that it read."
            ),
            {VIEW: "tying", STEPS: 50},
            any_text=True,
        ),
    ),
    formula=r"\begin{gathered}"
    r"x \leftarrow x+\operatorname{softmax}\!\Big(\tfrac{QK^\top}{\sqrt d}+M\Big)VW"
    r"\qquad x \leftarrow x+\operatorname{FF}(x)\\"
    r"P(\text{next})=\operatorname{softmax}(xE^\top+b)"
    r"\end{gathered}",
    formula_in_words=Message(
        "x starts as the tokens' rows of the embedding E, and each layer adds to it twice. The "
        "queries Q, keys K and values V are x times three learned matrices, with d numbers for "
        "each head. The mask M is −∞ at every later token, W combines the heads, and FF is the "
        "feed-forward network. Each part reads a normalised copy of x."
    ),
    code=tuple(
        f"core.lm.transformer.textbook:{name}" for name in ("forward", "attention", "feed_forward")
    ),
    fast=(
        "core.lm.transformer.network:Block",
        "core.lm.transformer.training:train",
        "core.lm.transformer.training:sampled_softmax_loss",
    ),
    why_fast=Message(
        "The app computes the same numbers in PyTorch, for all heads and 32 stretches of text at "
        "once, and PyTorch works out the gradients. While it trains, it scores only a sample of "
        "the vocabulary."
    ),
)

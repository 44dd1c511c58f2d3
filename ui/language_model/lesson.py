"""The Language model page's guide."""

from core.errors import Message
from ui.frame.card import Card, Lesson
from ui.frame.settings import SAMPLE
from ui.language_model.settings import VIEW
from ui.shared.transformer.settings import STEPS

LESSON = Lesson(
    idea=Message(
        "A **language model** gives every token a probability of coming next. A **transformer** "
        "looks up a vector for each token, lets each position gather from the earlier ones "
        "(**attention**), and scores the whole vocabulary from the result. Training lowers the "
        "**loss**, its surprise at the token that really came. Part of the text is **held out**: "
        "only the loss there tells learning from learning by heart."
    ),
    cards=(
        Card(
            "learning",
            Message("From token salad to sentences"),
            Message(
                "At step 0 it knows only how common each token is. Read down the samples: "
                "as order appears, the held-out loss falls by more than a third."
            ),
            {},
        ),
        Card(
            "overfitting",
            Message("Learning by heart"),
            Message(
                "On a short text, the training loss keeps falling after the held-out loss has "
                "turned upwards. The star marks the weights that are kept."
            ),
            {SAMPLE: "tales-en", STEPS: 300},
            {SAMPLE: "tales-zh"},
        ),
        Card(
            "tying",
            Message("One matrix, two jobs"),
            Message(
                "Tied, the model has fewer parameters and one batch sends a gradient to every row "
                "of the embedding. Untied, only the tokens in the batch get one."
            ),
            {VIEW: "tying", STEPS: 50},
        ),
        Card(
            "counting",
            Message("When counting wins"),
            Message("With only the tales to learn from, a plain n-gram beats the transformer."),
            {VIEW: "contest", SAMPLE: "tales-en", STEPS: 300},
            {SAMPLE: "tales-zh"},
        ),
        Card(
            "overtaking",
            Message("When learning wins"),
            Message("With more text and enough steps, the transformer beats every n-gram."),
            {VIEW: "contest", STEPS: 600},
            {STEPS: 300},
        ),
    ),
    formula=r"P(x_{t+1}\mid x_{\le t})=\operatorname{softmax}(E\,h_t+b)\qquad "
    r"L=-\frac1T\sum_t \ln P(x_{t+1}\mid x_{\le t})",
    formula_in_words=Message(
        "h is what position t has gathered from the tokens so far. Tied, E is the embedding. "
        "Bits per character is the summed loss, divided by ln 2 and by the number of characters."
    ),
    code=(
        "core.lm.transformer.network:Transformer",
        "core.lm.transformer.network:Block",
        "core.lm.transformer.training:train",
    ),
)

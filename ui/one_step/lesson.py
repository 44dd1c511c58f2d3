"""The One step page's guide."""

from core.errors import Message
from ui.frame.card import Card, Lesson
from ui.one_step.settings import EXAMPLE, PHASE, PIECES_PHASE, SAMPLED_PHASE, SYNONYM_EXAMPLE, VIEW

LESSON = Lesson(
    idea=Message(
        "A **one-hot** vector only says which word this is, so no two words are alike. An "
        "**embedding** is a matrix W with a learnable row for each word. Word2vec learns it by a "
        "guessing game: **CBOW** guesses a word from its neighbours, and **skip-gram** guesses the "
        "neighbours from the word. Words that have the same contexts get the same corrections, and "
        "so end up close. The fast trainer on the Word embeddings page differs in two details: it "
        "averages fastText's pieces, and gives each averaged row the whole gradient, not its share."
    ),
    cards=(
        Card(
            "tomato",
            Message("Two words for tomato"),
            Message(
                "As one-hot vectors, 西红柿 and 番茄 (both “tomato”) have cosine 0. They never "
                "meet in the text, yet training makes them nearest neighbours. Press play."
            ),
            {VIEW: "onehot", SYNONYM_EXAMPLE: "tomato"},
        ),
        Card(
            "skipgram",
            Message("The man loves his son"),
            Message(
                "Skip-gram, on the right, predicts four words from the centre, so its loss has a "
                "product of four probabilities. Step on: one row of W gets a gradient."
            ),
            {EXAMPLE: "son", PHASE: 5},
            {EXAMPLE: "son-zh"},
        ),
        Card(
            "cbow",
            Message("I love natural language processing"),
            Message(
                "CBOW, on the left, averages four context rows to predict the centre. "
                "Step on: all four get the same gradient, and the centre's row of W gets none."
            ),
            {EXAMPLE: "language", PHASE: 2},
            {EXAMPLE: "language-zh"},
        ),
        Card(
            "negatives",
            Message("Why sample negatives?"),
            Message(
                "Under softmax, all nine rows of U get a gradient. "
                "Here CBOW touches three: the right word and two noise words."
            ),
            {VIEW: "negatives", SAMPLED_PHASE: 6},
        ),
        Card(
            "where",
            Message("A word in pieces"),
            Message(
                "Every piece gets the same gradient. "
                "Two other words share pieces with this one, and move without being trained."
            ),
            {VIEW: "fasttext", PIECES_PHASE: 5},
        ),
    ),
    formula=(
        r"P(o \mid h) = \frac{\exp(u_o \cdot h)}{\sum_w \exp(u_w \cdot h)} \qquad "
        r"L = -\ln \prod_o P(o \mid h)"
    ),
    formula_in_words=Message(
        "For skip-gram, h is the centre's input vector v, and o runs over the context. For CBOW, "
        "h is the context's average and o is the centre. u is a word's output vector."
    ),
    code=(
        "core.embeddings.textbook.model:WordModel",
        "core.embeddings.textbook.descent:example_of",
        "core.embeddings.textbook.model:softmax_loss",
        "core.embeddings.textbook.model:negative_sampling_loss",
        "core.embeddings.textbook.one_hot:embed",
    ),
)

"""The Embeddings page's lesson."""

from core.errors import Message
from ui.embeddings.settings import EMBEDDINGS_VIEW, METHOD, WINDOW
from ui.frame.card import Card, Lesson
from ui.frame.settings import PINNED, SAMPLE
from ui.shared.word_map.settings import MAP_WORD, MAP_WORDS, PROJECTION

LESSON = Lesson(
    idea=Message(
        "Every word starts as a row of random numbers. Training nudges the rows until each can "
        "tell its real neighbours in the text from random words, so words used alike end up "
        "alike. **CBOW** predicts a word from the average of its context, **skip-gram** predicts "
        "the context from the word, and **fastText** is skip-gram on the word's character "
        "n-grams. This trainer follows practice rather than the textbook: fastText's pieces are "
        "averaged, not summed, and every averaged row (CBOW's too) takes the whole gradient, "
        "which is the true gradient times the number of rows."
    ),
    cards=(
        Card(
            "film",
            Message("From noise to meaning"),
            Message(
                "Press play. The two marked words start as noise, little closer than any others. "
                "As the loss falls, their cosine rises far above that of an average pair."
            ),
            {EMBEDDINGS_VIEW: "film"},
        ),
        Card(
            "tsne",
            Message("Every map distorts"),
            Message(
                "Under the map, read how many of a word's closest dots are truly its closest. Then "
                "switch to PCA, which keeps fewer than t-SNE. The list beside the map stays the "
                "same, as it uses the full vectors."
            ),
            {PROJECTION: "tsne", MAP_WORDS: "frequent"},
            any_text=True,
        ),
        Card(
            "window",
            Message("Window 2 against window 10"),
            Message(
                "A sees two words on each side, and finds words of a kind: for “orchard”, other "
                "places. B sees ten, and finds words of its topic: the fruit that grows there."
            ),
            {WINDOW: 10, MAP_WORD: "orchard", PINNED: {SAMPLE: "en", WINDOW: 2}},
            in_chinese={MAP_WORD: "果园", PINNED: {SAMPLE: "zh", WINDOW: 2}},
        ),
        Card(
            "books",
            Message("One word in two books"),
            Message(
                "In A, the tales and little world, a “present” is a gift. In B, Python's manual, "
                "it says that something is there. A vector holds what a word means in one corpus."
            ),
            {SAMPLE: "python", MAP_WORD: "present", PINNED: {SAMPLE: "en"}},
            in_chinese={SAMPLE: "tales-zh", MAP_WORD: "国王", PINNED: {SAMPLE: "world-zh"}},
        ),
        Card(
            "analogy",
            Message("king − man + woman"),
            Message(
                "Copy the arrow from man to king, start it at woman, and the nearest word to its "
                "tip is queen. Nobody told the model about royalty or gender: it only read text."
            ),
            {EMBEDDINGS_VIEW: "analogies"},
        ),
        Card(
            "misspelt",
            Message("A word it never saw"),
            Message(
                "This word is not in the corpus, yet fastText finds the one that was meant, from "
                "the n-grams they share. Switch to skip-gram: it has no vector to offer."
            ),
            {METHOD: "fasttext", MAP_WORD: "grandmothr"},
            in_chinese={MAP_WORD: "西红市"},
        ),
        Card(
            "race",
            Message("Test what people say"),
            Message(
                "CBOW is often called faster and steadier, and skip-gram better for rare words. "
                "Here each is trained with three seeds. Read the three verdicts: a claim counts "
                "only if the lead is larger than what a new seed changes."
            ),
            {EMBEDDINGS_VIEW: "race"},
            any_text=True,
        ),
    ),
    formula=(
        r"L = -\log\sigma(u_o \cdot h) - \sum_{k=1}^{K}\log\sigma(-u_{n_k} \cdot h),"
        r"\qquad h = \frac{1}{|R|}\sum_{r \in R} v_r"
    ),
    formula_in_words=Message(
        "h is the average of some input rows R: the context for CBOW, the centre word for "
        "skip-gram, its pieces for fastText. The loss falls when h scores high with the true "
        "word o and low with K random words. u is a word's output vector, and σ (the sigmoid) "
        "turns a score into a probability."
    ),
    code=(
        "core.embeddings.textbook.negative_sampling:sgd_step",
        "core.embeddings.textbook.negative_sampling:train_on_sentence",
    ),
    fast=("core.embeddings.descent:predict", "core.embeddings.descent:descend"),
    why_fast=Message(
        "The textbook version pays for a NumPy call at each operation, so the app runs the same "
        "steps compiled, on 16 numbers at once (SIMD), and looks σ up in a table. Two cores each "
        "train a copy of the rows that they need, and their changes are merged in a fixed order, "
        "so a seed always gives the same vectors."
    ),
)

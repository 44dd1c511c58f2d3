"""The Embeddings page's lesson."""

from core.errors import Message
from ui.embeddings.settings import EMBEDDINGS_VIEW, METHOD
from ui.frame.card import Card, Lesson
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
                "Press play. The two marked words start no closer than any others. At first all "
                "words rush together; then the average pair drifts apart and these two stay close."
            ),
            {EMBEDDINGS_VIEW: "film"},
        ),
        Card(
            "tsne",
            Message("Every map distorts"),
            Message(
                "Read the trustworthiness under the map, then switch to PCA: t-SNE keeps far more "
                "true neighbours together. The list beside the map stays the same, as it uses "
                "the full vectors."
            ),
            {PROJECTION: "tsne", MAP_WORDS: "frequent"},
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
                "CBOW is often called the steadier method on little data. Here each method is "
                "trained with three seeds: on this corpus CBOW is not the steadier one."
            ),
            {EMBEDDINGS_VIEW: "race"},
        ),
    ),
    formula=(
        r"L = -\log\sigma(u_o \cdot h) - \sum_{k=1}^{K}\log\sigma(-u_{n_k} \cdot h),"
        r"\qquad h = \frac{1}{|R|}\sum_{r \in R} v_r"
    ),
    formula_in_words=Message(
        "h is the average of some input rows R: the context for CBOW, the centre word for "
        "skip-gram, its pieces for fastText. The loss falls when h scores high with the true "
        "word o and low with K random words."
    ),
    code=(
        "core.embeddings.descent:predict",
        "core.embeddings.descent:descend",
        "core.embeddings.queries:nearest",
    ),
)

"""The Tasks page's guide."""

from core.errors import Message
from ui.frame.card import Card, Lesson
from ui.tasks.settings import APPROACH, FEATURES, REVIEW, RUN, TASK, TRIED

LESSON = Lesson(
    idea=Message(
        "Tasks that look unrelated share one body: text becomes **tokens**, and those become "
        "**vectors**. What differs is the **head**, a small layer on top: which vectors it reads, "
        "how many numbers it gives, and the **loss** that compares them with the right answer in "
        "training. **Classification** picks a class, and **regression** predicts a number. Both "
        "can learn from your own table of texts with their **labels**, the right answers."
    ),
    cards=(
        Card(
            "few-labels",
            Message("When embeddings help"),
            Message(
                "With 8 labels, counts do little better than the baseline, while word vectors are "
                "right most of the time: they learned from unlabelled text which words are alike. "
                "With all the labels, counts catch up."
            ),
            {FEATURES: "vectors"},
        ),
        Card(
            "unseen",
            Message("A word that no label taught"),
            Message(
                "No review mentions a trumpet, yet its vector pushes towards music. Switch the "
                "features to one-hot counts, and the answer goes wrong."
            ),
            {FEATURES: "vectors", TRIED: "I bought a trumpet."},
            in_chinese={TRIED: "我买了笛子。"},
        ),
        Card(
            "stars",
            Message("A number, not a class"),
            Message(
                "“wonderful” pushes the stars up, and “terrible” pushes them down. Swap the two "
                "words, and the answer stays the same: a bag of words has no order."
            ),
            {TASK: "regression", TRIED: "wonderful coat, terrible hat"},
            in_chinese={TRIED: "外套，很好；帽子，太差"},
        ),
        Card(
            "negation",
            Message("More than a bag of words"),
            Message(
                "“Not bad at all” comes out positive, though “bad” alone is negative: "
                "the first token's vector has read the whole sentence."
            ),
            {RUN: True, REVIEW: "Not bad at all."},
            in_chinese={
                APPROACH: "train",
                TASK: "regression",
                FEATURES: "sentences",
                TRIED: "一点也不差",
            },
        ),
        Card(
            "entities",
            Message("Paris is a location"),
            Message(
                "Every token gets a label. “Curie” is cut into pieces, "
                "which are joined with “Marie” into one person."
            ),
            {RUN: True, TASK: "entities"},
        ),
        Card(
            "contradiction",
            Message("Two texts, one class"),
            Message(
                "A running dog is not asleep: a contradiction. "
                "Change the hypothesis to “An animal is outside.” and it follows."
            ),
            {RUN: True, TASK: "entailment"},
        ),
        Card(
            "translation",
            Message("Translation is search"),
            Message(
                "Tea becomes “Tee”. The decoder only scores next tokens; "
                "the tree below shows beam search making a sentence of them."
            ),
            {RUN: True, TASK: "translation"},
        ),
    ),
    formula=r"P = \mathrm{softmax}(Wx + b) \qquad L = -\ln P(y)",
    formula_in_words=Message(
        "x is the text's vector, the weights W and the bias b are the head, and y is the right "
        "answer. Softmax turns scores into probabilities. Regression leaves it out, and its loss "
        "is the squared error."
    ),
    code=(
        "core.tasks.heads:fit_head",
        "core.tasks.heads:TaskModel.explain",
        "core.tasks.encoders:run_encoder",
        "core.tasks.spans:merge_spans",
        "core.tasks.translation:translate",
    ),
)

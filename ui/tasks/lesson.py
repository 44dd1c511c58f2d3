"""The Tasks page's guide."""

from core.errors import Message
from ui.frame.card import Card, Lesson
from ui.tasks.settings import PASSAGE, REVIEW, RUN, TASK

LESSON = Lesson(
    idea=Message(
        "Tasks that look unrelated share one body: text becomes **tokens**, and a transformer "
        "turns those into **vectors**. What differs is the **head**, a small layer on top: which "
        "vectors it reads, how many numbers it gives, and the **loss** that compares them with "
        "the right answer in training."
    ),
    cards=(
        Card(
            "negation",
            Message("More than a bag of words"),
            Message(
                "“Not bad at all” comes out positive, though “bad” alone is negative: "
                "the first token's vector has read the whole sentence."
            ),
            {RUN: True, REVIEW: "Not bad at all."},
        ),
        Card(
            "relevance",
            Message("A number, not a class"),
            Message(
                "This passage is not about bees, and scores below zero. "
                "Type “Bees make honey.” and the score rises above it."
            ),
            {RUN: True, TASK: "regression", PASSAGE: "The train leaves at noon."},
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
    formula=r"P = \mathrm{softmax}(\mathrm{head}(h)) \qquad L = -\ln P(y)",
    formula_in_words=Message(
        "h is a token's vector and y is the right answer. Regression leaves out the softmax, "
        "and its usual loss is the squared error."
    ),
    code=(
        "core.tasks.encoders:run_encoder",
        "core.tasks.spans:merge_spans",
        "core.tasks.writers:translate",
    ),
)

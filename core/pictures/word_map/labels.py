"""The words on a map. A record names them, with their numbers, so it suits either language."""

from ...errors import Message

LABELS = {
    "zoomIn": Message("Zoom in"),
    "zoomOut": Message("Zoom out"),
    "whole": Message("Show the whole map"),
    "lasso": Message("Lasso: draw around words to isolate them"),
    "count": Message("“{word}” occurs {count} {count:time|times}"),
    "rare": Message("rare"),
    "frequent": Message("frequent"),
    "cosine": Message("cosine"),
    # Under the map
    "some": Message("{shown} of {all} words."),
    "clustered": Message("{shown} of {all} words, chosen because they cluster best."),
    "added": Message("Your word added {count} more."),
    "variance": Message("The axes keep {shares} of the differences between them (variance)."),
    "kept": Message("Of a word's {count} closest dots, {kept} on average are truly its closest."),
    "trust": Message("Trustworthiness {score} (1: no false neighbours; 0.5: a random map)."),
    "trustOfSome": Message(
        "Trustworthiness {score} on {count} of the words (1: no false neighbours; 0.5: random)."
    ),
    "iteration": Message(
        "Iteration {number}: t-SNE moves the dots to lower their mismatch with the vectors "
        "(KL divergence), now {divergence}."
    ),
    # Beside it
    "nearest": Message("Nearest to “{word}”"),
    "byCosine": Message("By cosine: 1 is the same direction. × is the count in the text."),
    "byCosineAlone": Message("By cosine: 1 is the same direction."),
    "thin": Message("⚠ Seen under {count} times: partly chance."),
    "fromPieces": Message("Not in the vocabulary. Built from n-grams such as {pieces}."),
    "why": Message("Why “{word}” ≈ “{other}”?"),
    "both": Message("Times that each stands within {window} {window:word|words} of:"),
    "nothingShared": Message(
        "They share no context word. Their likeness comes from similar contexts, from "
        "fastText's shared pieces, or from chance."
    ),
    "clickWhy": Message("Click a neighbour to see why."),
    "goTo": Message("Go to “{word}”"),
}

"""Copy as Python, for the view on screen."""

from ui.frame.kinds import Text
from ui.frame.workspace import Workspace
from ui.one_step import results, settings
from ui.shared.corpus import words_code
from ui.shared.word_map.python import keywords

_TEXTBOOK = "tokentrail.core.embeddings.textbook"


def snippet(workspace: Workspace) -> str:
    def on_toy(module: str, function: str, text: Text, result: str) -> str:
        return (
            f"from {_TEXTBOOK}.{module} import {function}\nfrom {_TEXTBOOK}.toy import read_toy\n\n"
            f"toy = read_toy({workspace.get(text)!r})\n{result}"
        )

    match workspace.get(settings.VIEW):
        case "onehot" | "lookup":
            result = f"result = learn_vectors(toy, {keywords(results.learning_options(workspace))})"
            return on_toy("one_hot", "learn_vectors", settings.TRAINING_TEXT, result)
        case "fasttext":
            result = f"result = step_on_pieces(toy, {keywords(results.pieces_options(workspace))})"
            return on_toy("pieces", "step_on_pieces", settings.PIECES_TEXT, result)
        case "growth":
            return (
                f"from {_TEXTBOOK}.growth import ngram_growth\n\n"
                f"words = tt.fold_words({words_code(workspace)})\n"
                f"result = ngram_growth(words, {keywords(results.growth_options(workspace))})"
            )
    result = (
        f"options = dict({keywords(results.slide_options(workspace))})\n"
        f"result = [slide(toy, method=method, **options) for method in {results.METHODS}]"
    )
    return on_toy("descent", "slide", settings.TEXT, result)

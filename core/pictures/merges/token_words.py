"""What explains the tokens in a picture: their marks, and the words that a clicked one is in."""

from ...bpe import Tokenizer
from ...bpe.occurrences import Occurrences
from ...errors import Message

MARKS = {
    "word_end": Message("</w> marks the end of a word."),
    "space": Message("␣ is a space."),
    "line_end": Message("↵ is a line break."),
    "byte": Message("Codes such as E5 are bytes: parts of a character."),
    "continues": Message("## continues a word."),
    "lost": Message("<unk> is a character that the corpus lacks. Starting from Bytes keeps it."),
}
LABELS = MARKS | {
    "occurs": Message(
        "occurs {total} {total:time|times}, in {words} {words:word|different words}."
    ),
    "inside": Message("{count} of those {count:is|are} inside a longer token."),
    "never": Message("does not occur in the corpus."),
    "click_token": Message("Click a token for the words it occurs in"),
    "jump": Message("Go to merge {step}, which made it"),
    "close_words": Message("Close the list of words"),
}


def record(tokenizer: Tokenizer, found: Occurrences | None) -> dict[str, object] | None:
    if found is None:
        return None
    step = max(found.token - len(tokenizer.alphabet) + 1, 0)
    return vars(found) | {"label": tokenizer.labels[found.token], "step": step}

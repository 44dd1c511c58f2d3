"""Copy as Python, for each view of the Merges page."""

from core.corpus.samples import SAMPLES
from ui.frame.workspace import Workspace
from ui.merges import by_hand
from ui.merges.settings import QUERY, QUIZ_SEED, VIEW
from ui.shared.settings import SENTENCE
from ui.shared.tokenizer.results import tokenizer_code, unit_of, vocabulary_size
from ui.shared.tokenizer.settings import HAND_CHARACTERS, LARGEST_VOCABULARY, STEP


def snippet(workspace: Workspace) -> str:
    unit, training = unit_of(workspace), f"tokenizer = {tokenizer_code(workspace)}"
    match workspace.get(VIEW):
        case "guess":
            seed = workspace.get(QUIZ_SEED)
            return f"""
from tokentrail.core.bpe.quiz import questions
from tokentrail.core.bpe.word_table import word_table

{training}
result = questions(tokenizer, word_table(text, {unit!r}), seed={seed})
"""
        case "hand":
            code = by_hand.source(workspace)
            words = (
                f"text[:{HAND_CHARACTERS}]"
                if code == "corpus"
                else f"tt.load_sample({code!r}).text"
            )
            return f"""
from tokentrail.core.bpe.by_hand import merge_by_hand

choices = {by_hand.choices(workspace)}  # (left id, right id)
result = merge_by_hand({words}, choices, unit={unit!r})
"""
        case "vocabulary":
            return f"""
from tokentrail.core.bpe.vocabulary import find_tokens

{training}
result = [tokenizer.labels[token] for token in find_tokens(tokenizer, {workspace.get(QUERY)!r})]
"""
        case "held-out":
            return f"""
from tokentrail.core.bpe.compression import held_out_compression

result = held_out_compression(text, unit={unit!r}, vocabulary_size={vocabulary_size(workspace)})
"""
    step = workspace.get(STEP)
    if step < 0:
        step = LARGEST_VOCABULARY if workspace.pinned else 0
    return f"""
{training}
sentence = {workspace.get(SENTENCE)!r}
result = tokenizer.first({step}).tokenize(sentence)  # after that many merges
{_pinned_run(workspace, step)}"""


def _pinned_run(workspace: Workspace, step: int) -> str:
    if (pinned := workspace.pinned) is None:
        return ""
    if pinned.corpus.digest == workspace.corpus.digest:
        text = "text"
    elif pinned.corpus.sample and not SAMPLES[pinned.corpus.sample].path:
        text = f"tt.load_sample({pinned.corpus.sample!r}).text"
    else:
        return "# For run A, do the same on its own text.\n"
    return f"""pinned = {tokenizer_code(pinned, text)}
result = {{"A": pinned.first({step}).tokenize(sentence), "B": result}}
"""

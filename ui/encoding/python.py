"""Copy as Python, for each view of the Encoding page."""

from ui.encoding import bring, compare, rivals
from ui.encoding.settings import RULES, RULES_TEXT, SOURCE, TEXTS, VIEW
from ui.frame.workspace import Workspace
from ui.shared.settings import SENTENCE
from ui.shared.tokenizer.results import tokenizer_code, unit_of, vocabulary_size


def snippet(workspace: Workspace) -> str:
    if workspace.get(VIEW) == "compare":
        return _whole_text(workspace) if workspace.get(TEXTS) == "whole" else _lines(workspace)
    if workspace.get(SOURCE) == "typed":
        return f"""
from tokentrail.core.bpe.rules import tokenizer_from_rules

sentence = {workspace.get(RULES_TEXT)!r}
tokenizer = tokenizer_from_rules({workspace.get(RULES)!r}, sentence)
result = tokenizer.encode(sentence)
"""
    return f"""
tokenizer = {tokenizer_code(workspace)}
result = tokenizer.encode({workspace.get(SENTENCE)!r})
print(tokenizer.decode(result))
"""


def _lines(workspace: Workspace) -> str:
    return f"""
from tokentrail.core.bpe import compare
{_others(workspace)}
ours, words = {tokenizer_code(workspace)}, tt.split_words(text)
lines = {compare.texts(workspace)!r}
result = {{
    "Our BPE": [compare.as_bpe(line, ours) for line in lines],
    "Words": [compare.as_words(line, words) for line in lines],
    "Characters": [compare.as_characters(line, words) for line in lines],
    "Bytes": [compare.as_bytes(line) for line in lines],
}}
for name, other in others.items():
    result[name] = [compare.as_pretrained(line, other) for line in lines]
"""


def _whole_text(workspace: Workspace) -> str:
    test = "None  # a held-out tenth of the text"
    if second := bring.second_file(workspace):
        name = second.file.name
        test = f"tt.read_corpus(open({name!r}, 'rb').read(), {name!r}).text"
    return f"""
from tokentrail.core.bpe.judging import growth, score
{_others(workspace)}
test = {test}
ours = growth(text, test, unit={unit_of(workspace)!r})
result = {{"Our BPE": ours.at({vocabulary_size(workspace)})}}
for name, other in others.items():
    result[name] = score(other, text, test)
    print(name, result[name].characters_per_token, ours.overtakes(result[name]))
"""


def _others(workspace: Workspace) -> str:
    """The lines that load the other tokenizers."""
    calls = {
        entry.name: f"Tokenizer.from_pretrained({entry.repository!r})"
        for entry in rivals.pretrained(workspace)
    }
    imports = ["from tokenizers import Tokenizer"] * bool(calls)
    if own := bring.brought(workspace):
        name = own.file.name
        imports.insert(0, "from tokentrail.core.bpe.foreign import read_tokenizer")
        calls = {name: f"read_tokenizer(open({name!r}, 'rb').read(), {name!r})", **calls}
    entries = [f"    {name!r}: {call}," for name, call in calls.items()]
    return "\n".join([*imports, "", *(["others = {", *entries, "}"] if calls else ["others = {}"])])

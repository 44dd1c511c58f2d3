"""Copy as Python, for each view of the Language model page."""

from ui.frame.workspace import Workspace
from ui.language_model import results
from ui.language_model.settings import INSPECTED, OWN, VIEW
from ui.shared.transformer.python import pretrained_lines, transformer_lines

_FINDINGS = "from tokentrail.core.lm.transformer.findings import {0}\n\n{1}\nresult = {0}(model)"


def snippet(workspace: Workspace) -> str:
    own = transformer_lines(workspace)
    match workspace.get(VIEW):
        case "training":
            return f"{own}\nresult = model.bits_per_character, model.ngram_bits_per_character"
        case "tying":
            return _FINDINGS.format("row_gradients", own)
        case "map":
            return _FINDINGS.format("token_vectors", own)
    code = workspace.get(INSPECTED)
    sentence, other, heads_off = results.question(workspace)
    return (
        f"{own if code == OWN else pretrained_lines(code)}\n"
        "result = tt.look_inside(\n"
        f"    model,\n    {sentence!r},\n    other={other!r},\n    heads_off={list(heads_off)},\n"
        ")"
    )

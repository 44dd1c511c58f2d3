"""The lines of Python with which Search's and Sampling's "Copy as Python" both begin."""

from collections.abc import Mapping

from core.lm.table import TableModel
from ui.frame.workspace import Workspace
from ui.shared.corpus import words_code
from ui.shared.decoding import models
from ui.shared.decoding.prompted import Prompted
from ui.shared.decoding.settings import MODEL, ORDER
from ui.shared.tokenizer.results import tokenizer_code
from ui.shared.transformer.python import pretrained_lines, transformer_lines


def start_lines(workspace: Workspace, start: Prompted, *imports: str) -> str:
    """They leave `model`, `prompt`, and `writer`: the model as the page's decoder sees it.

    Each of `imports` is "module import name", within `tokentrail.core`.
    """
    needed, lines = list(imports), [model_lines(workspace)]
    if isinstance(start.model, TableModel):
        needed.append("lm.table import Row, TableModel")
    if start.cut.rest:
        needed.append("lm.healing import heal")
        lines.append(f"writer, prompt = heal(model, {start.prompt!r})  # token healing")
    else:
        lines.append(f"writer, prompt = model, model.encode({start.prompt!r})")
        if start.prompt_ids != start.model.encode(start.prompt):
            lines.append("prompt.append(model.end_id)  # the prompt is a whole sentence")
    if start.endings != "finish":
        needed.append("decoding import with_endings")
        lines.append(f"writer = with_endings(writer, {start.endings!r})")
    head = "".join(f"from tokentrail.core.{each}\n" for each in sorted(needed))
    return "\n".join([head, *lines])


def model_lines(workspace: Workspace) -> str:
    order = workspace.get(ORDER)
    match code := workspace.get(MODEL):
        case "table":
            table = models.table(workspace)
            rows = "".join(f"    Row{tuple(row)!r},\n" for row in table.rows)
            return f"rows = [\n{rows}]\nmodel = TableModel(rows, separator={table.separator!r})"
        case "words":
            return f"model = tt.train_word_ngram({words_code(workspace)}, order={order})"
        case "bpe":
            return (
                f"tokenizer = {tokenizer_code(workspace)}\n"
                f"model = tt.train_token_ngram(tokenizer.stream(text), tokenizer, order={order})"
            )
        case "transformer":
            return transformer_lines(workspace)
    return pretrained_lines(code)


def call(function: str, options: Mapping[str, object], first: str = "writer, prompt") -> str:
    """On one line if it is short, or else with a line for each option."""
    arguments = [first, *(f"{name}={value!r}" for name, value in options.items())]
    if len(line := f"{function}({', '.join(arguments)})") < 70:
        return line
    return "{}(\n{})".format(function, "".join(f"    {each},\n" for each in arguments))

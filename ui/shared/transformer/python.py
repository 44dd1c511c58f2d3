"""The lines of Python that make the visitor's transformer, or load a pretrained model."""

from dataclasses import asdict

from core.lm.transformer.settings import Recipe, Shape
from ui.frame.workspace import Workspace
from ui.shared.tokenizer.results import tokenizer_code
from ui.shared.transformer import results


def transformer_lines(workspace: Workspace) -> str:
    """From `tt` and `text`, they leave the transformer in `model`."""
    return (
        f"tokenizer = {tokenizer_code(workspace)}\n"
        "model = tt.train_language_model(\n"
        "    text, tokenizer=tokenizer,\n"
        f"    {_keywords(results.shape(workspace))},\n"
        f"    {_keywords(results.recipe(workspace))},\n"
        ")"
    )


def pretrained_lines(code: str) -> str:
    return (
        "from tokentrail.core import hub\n"
        "from tokentrail.core.lm.pretrained import CausalModel\n\n"
        f"entry = hub.find({code!r})\n"
        "hub.download(entry)\n"
        "model = CausalModel(hub.load(entry))"
    )


def _keywords(options: Shape | Recipe) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in asdict(options).items())

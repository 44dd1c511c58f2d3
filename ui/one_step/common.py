"""What the sub-views share."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from core.embeddings.textbook.toy import Toy
from core.errors import Message
from core.torch_threads import limit_torch_threads
from ui.frame import controls
from ui.frame.kinds import Setting, Text
from ui.frame.workspace import Workspace
from ui.one_step.settings import Word

TORCH_BYTES = 200_000_000


def need_torch(workspace: Workspace) -> None:
    """Load torch as a job, so that the first visitor sees why they wait."""
    workspace.job(partial(_load_torch), label=Message("Loading PyTorch"), memory=TORCH_BYTES)


def _load_torch() -> bool:
    limit_torch_threads()
    return True


def text_box(workspace: Workspace, setting: Text, *resets: Setting[Any]) -> str:
    return controls.text(workspace, setting, resets=resets, label_visibility="collapsed")


def pick_word(workspace: Workspace, setting: Word, words: Sequence[str], **options: Any) -> str:
    """The chosen word, or the first of `words` once the text no longer has it."""
    return controls.select(workspace, setting, labels={word: word for word in words}, **options)


def sentence_strip(toy: Toy) -> dict[str, object]:
    """What `strip` in matrix.js draws."""
    return {
        "text": [toy.words[word] for word in toy.ids],
        "ends": [sentence[-1] for sentence in toy.sentences],
    }

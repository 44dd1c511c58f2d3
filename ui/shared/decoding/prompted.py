"""The picked model with its prompt: all that a search or a sampler starts from."""

from dataclasses import dataclass
from functools import partial
from typing import cast

from core.decoding import LanguageModel
from core.decoding.endings import Endings, is_finished, with_endings
from core.errors import Message
from core.lm.healing import Cut, constrain, find_cut
from core.lm.model import TextModel
from core.lm.table import TableModel
from core.memory.decoding import search_bytes, search_seconds
from core.pictures.tree.texts import Speller, whole_characters
from ui.frame.kinds import Choice
from ui.frame.workspace import Workspace
from ui.shared.decoding import prompts
from ui.shared.decoding.models import language_model
from ui.shared.decoding.settings import MODEL

SMALLER_SEARCH = Message("the beam width or the number of tokens")
_ASKING = Message("Asking the model")
_QUICK_SCORES = 10_000_000  # beyond so many, even an n-gram needs a progress bar


@dataclass(frozen=True)
class Prompted:
    model: TextModel
    prompt: str  # as typed
    cut: Cut  # where token healing ends it
    endings: Endings
    is_neural: bool  # tables and n-grams answer at once, and need not queue

    @property
    def prompt_ids(self) -> list[int]:
        """They go with `searched`, which knows how the first token must begin."""
        return list(self.cut.ids)

    @property
    def searched(self) -> LanguageModel:
        return with_endings(constrain(self.model, self.cut), self.endings)

    @property
    def speller(self) -> Speller:
        shown = whole_characters(self.model, self.cut.ids) if self.cut.rest else self.prompt
        return Speller(self.model, self.prompt_ids, shown)

    @property
    def healed(self) -> str:
        """The end of the prompt that token healing took off, if any."""
        if not self.cut.rest:
            return ""
        return self.prompt[-len(self.cut.rest.decode(errors="ignore").strip() or "?") :]

    def seconds(self, calls: int) -> float:
        return search_seconds(self.model.vocabulary_size, calls, is_neural=self.is_neural)

    def run[Result](
        self, workspace: Workspace, call: partial[Result], *, width: int = 1, calls: int = 1
    ) -> Result:
        """`call` scores up to `width` prefixes at once, and `calls` in all."""
        size = self.model.vocabulary_size
        if not self.is_neural and calls * size <= _QUICK_SCORES:
            return workspace.run(call.func, *call.args, **call.keywords)
        return workspace.job(
            call,
            label=_ASKING,
            memory=search_bytes(size, width),
            seconds=self.seconds(calls),
            lower=SMALLER_SEARCH,
        )


def prompted(
    workspace: Workspace, endings: Choice, opening: prompts.Opening = prompts.for_search
) -> Prompted:
    model = language_model(workspace)
    is_neural = workspace.get(MODEL) not in ("table", "words", "bpe")
    if isinstance(model, TableModel):
        prompt = model.prompt
    else:
        # A trailing space would be a token of its own, which models hardly ever see.
        prompt = prompts.current(workspace, opening).strip()
    at_end = cast(Endings, workspace.get(endings))
    closes = at_end == "forbid" and not isinstance(model, TableModel)
    if is_neural:
        cut = workspace.job(partial(_cut, model, prompt, closes), label=_ASKING)
    else:
        cut = workspace.run(_cut, model, prompt, closes)
    return Prompted(model, prompt, cut, at_end, is_neural)


def _cut(model: TextModel, prompt: str, closes: bool) -> Cut:
    """With `closes`, a whole sentence gets its end token, so that the next one can begin."""
    cut = find_cut(model, prompt)
    if closes and not cut.rest and model.end_id is not None and is_finished(model, cut.ids):
        return Cut((*cut.ids, model.end_id), b"")
    return cut

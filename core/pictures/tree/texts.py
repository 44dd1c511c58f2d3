"""Token ids as the text that the pictures of Search and Sampling show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, cast

from ...decoding.model import Source, unconstrained
from ...errors import Message, UserError
from ...lm import END_LABEL
from ..palette import visible

SHOWN_PROMPT = 30  # characters
_BROKEN = "\ufffd"  # what part of a character decodes to


class Vocabulary(Protocol):
    @property
    def end_id(self) -> int | None: ...

    def decode(self, ids: Sequence[int]) -> str: ...

    def label(self, token: int) -> str: ...


@dataclass(frozen=True)
class _BareIds:
    """Stands in for a model that has probabilities but no text."""

    end_id: int | None

    def decode(self, ids: Sequence[int]) -> str:
        return " ".join(str(token) for token in ids if token != self.end_id)

    def label(self, token: int) -> str:
        return END_LABEL if token == self.end_id else str(token)


@dataclass(frozen=True)
class Speller:
    """Spells the tokens that follow one prompt."""

    model: Vocabulary
    prompt_ids: Sequence[int]
    prompt: str  # as it is shown

    @classmethod
    def of(cls, source: Source | None) -> Speller:
        if source is None:
            raise UserError(
                "This result has no model. Pass what `beam_search` or `sample` returned."
            )
        inner = unconstrained(source.model)
        has_text = hasattr(inner, "decode") and hasattr(inner, "label")
        model = cast(Vocabulary, inner) if has_text else _BareIds(inner.end_id)
        return cls(model, source.prompt_ids, whole_characters(model, source.prompt_ids))

    @property
    def prompt_end(self) -> str:
        """Repeated whole beside each continuation, a long prompt would crowd out the picture."""
        is_short = len(self.prompt) <= SHOWN_PROMPT
        return self.prompt if is_short else f"…{self.prompt[-SHOWN_PROMPT:]}"

    def pieces(self, tokens: Sequence[int]) -> list[str]:
        """What each token adds to the text. A character belongs to the token that completes it."""
        pieces, before = [], whole_characters(self.model, self.prompt_ids)
        for length, token in enumerate(tokens, 1):
            text = whole_characters(self.model, [*self.prompt_ids, *tokens[:length]])
            added = f" {END_LABEL}" if token == self.model.end_id else _after(before, text)
            pieces.append(added.replace("\n", visible("\n")))
            before = text
        return pieces

    def continuation(self, tokens: Sequence[int]) -> str:
        """The text after the prompt, on one line, with the space that joins the two, if any."""
        if self.model.end_id is not None and self.model.end_id in tokens:
            end = list(tokens).index(self.model.end_id)
            later = Speller(self.model, [*self.prompt_ids, *tokens[: end + 1]], "")
            first, rest = self.continuation(tokens[:end]), later.continuation(tokens[end + 1 :])
            return f"{first} {END_LABEL}{rest}"
        if not tokens:
            return ""
        whole = self.model.decode([*self.prompt_ids, *tokens])
        if whole.endswith(_BROKEN):  # part of a character, which only a label can show
            return self.continuation(tokens[:-1]) + self.model.label(tokens[-1])
        text = _after(whole_characters(self.model, self.prompt_ids), whole)
        return text.replace("\n", visible("\n"))


class Captions(dict[str, Message]):
    """A picture's labels. A record names a caption, so that it reads in either language."""

    def add(self, message: Message) -> tuple[str, object]:
        """What a view passes to `t(...)`. The parameters must be whole numbers or strings."""
        self[message.template] = message
        return message.template, dict(message.params)


def whole_characters(model: Vocabulary, ids: Sequence[int]) -> str:
    return model.decode(ids).rstrip(_BROKEN)


def shared_length(first: str, second: str) -> int:
    """How many characters two texts start with alike."""
    differences = (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))


def _after(start: str, text: str) -> str:
    return text[shared_length(start, text) :]

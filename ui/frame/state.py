"""A visitor's settings at one moment. Each change makes a new State, so threads can share one."""

from dataclasses import dataclass, field, replace
from typing import Any

from core.corpus import Corpus
from ui.frame.kinds import Setting
from ui.frame.links import may_quote
from ui.frame.settings import CARD, DIGEST, LANGUAGE, PINNED, SAMPLE, TOUR, UPLOAD, Values


@dataclass(frozen=True)
class State:
    values: Values = field(default_factory=dict)
    before_lesson: Values | None = None  # what a card has set aside
    on_upload: Values = field(default_factory=dict)  # its sentence and steps, while on a sample

    @property
    def own_values(self) -> Values:
        """The visitor's, and not a card's."""
        return self.values if self.before_lesson is None else self.before_lesson

    def changed(self, changes: Values) -> State:
        return replace(self, values={**self.values, **changes})

    def without(self, *settings: Setting[Any]) -> State:
        return replace(self, values=_without(self.values, *settings))

    def with_sample(self, code: str) -> State:
        leaving = of_corpus(self.values)
        is_own = leaving.get(UPLOAD) and self.before_lesson is None
        aside = replace(self, on_upload=leaving) if is_own else self
        return aside.without(*leaving).changed({SAMPLE: code})

    def with_upload(self, corpus: Corpus) -> State:
        """The sentence and steps that were made on this text come back, and no others."""
        state = self.out_of_lesson()
        candidates = of_corpus(state.values), state.on_upload
        its_own = next((values for values in candidates if made_on(values, corpus)), {})
        changes = {**its_own, UPLOAD: True, DIGEST: corpus.digest}
        return replace(state.without(*candidates[0]).changed(changes), on_upload={})

    def without_uploads(self) -> State:
        """On a sample too, a setting can name brought vectors or one of their words."""
        state = self.out_of_lesson()
        pinned = state.values.get(PINNED, {})
        if pinned.get(UPLOAD) or any(map(may_quote, pinned)):
            state = state.without(PINNED)
        return State(state.without(*of_corpus(state.values)).values)

    def in_lesson(self, preset: Values, corpus: Values | None = None) -> State:
        """`corpus` names a text of the visitor's, to take the place of the card's sample."""
        values = {**_only(self.values, LANGUAGE), **_on_corpus(preset, corpus)}
        if pinned := preset.get(PINNED):
            values[PINNED] = {**_only(values, SAMPLE), **_on_corpus(pinned, corpus)}
        return replace(self, values=values, before_lesson=self.own_values)

    def out_of_lesson(self) -> State:
        values = {**self.own_values, **_only(self.values, LANGUAGE)}
        return replace(self, values=_without(values, CARD, TOUR), before_lesson=None)


def of_corpus(values: Values) -> Values:
    """Those that lose their meaning with another corpus."""
    return {it: value for it, value in values.items() if it.per_corpus or it in (UPLOAD, DIGEST)}


def made_on(values: Values, corpus: Corpus) -> bool:
    """A link holds only the start of the digest, or none of it."""
    return bool(values.get(UPLOAD)) and corpus.digest.startswith(values.get(DIGEST, ""))


def _on_corpus(preset: Values, corpus: Values | None) -> Values:
    """A card's sentence and words belong to its sample."""
    if corpus is None:
        return preset
    return {**_without(preset, SAMPLE, *filter(may_quote, preset)), **corpus}


def _only(values: Values, *settings: Setting[Any]) -> Values:
    return {setting: value for setting, value in values.items() if setting in settings}


def _without(values: Values, *settings: Setting[Any]) -> Values:
    return {setting: value for setting, value in values.items() if setting not in settings}

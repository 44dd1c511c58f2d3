"""One visitor's corpus and settings, and the way to the results that follow from them."""

from collections.abc import Callable, Mapping
from copy import copy
from functools import partial
from typing import Any, cast

from core.corpus import Corpus
from core.corpus.samples import SAMPLES, load_sample, needs_download
from core.errors import Message, UserError
from ui import host
from ui.frame import links
from ui.frame.kinds import Setting, Text
from ui.frame.settings import (
    CARD,
    DIGEST,
    LANGUAGE,
    NOT_PINNED,
    PINNED,
    SAMPLE,
    SEED,
    UPLOAD,
    Values,
)
from ui.frame.state import State, made_on
from ui.frame.work import Work
from ui.jobs.client import QueueClient
from ui.jobs.keys import key_of

# Names under which corpora are kept. Run A's has a name of its own once another has replaced it.
OWN_TEXT, PINNED_TEXT = "upload", "pinned upload"
_READING = 14  # bytes of memory for each byte of a host's file


class TextMissing(UserError):
    """The settings name a visitor's own text that is not here. The shell asks for it."""

    def __init__(self) -> None:
        super().__init__("Your own text is not here. Upload it on Home.")


class Workspace(Work):
    """Knows nothing of Streamlit, so a test or a notebook can use `Workspace()` as it is."""

    def __init__(self, client: QueueClient | None = None) -> None:
        super().__init__(client)
        self.state = State()
        self.notices: list[Message] = []  # shown until the visitor changes a setting
        self.consulted: set[Setting[Any]] = set()  # the settings that the page has read
        self._sample: Corpus | None = None

    def update(self, change: Callable[[State], State]) -> None:
        with self._lock:
            self.state = change(self.state)

    def with_state(self, state: State) -> Workspace:
        """The same visitor with other settings, to read from."""
        other = copy(self)
        other.state = state
        return other

    # Settings

    def get[Value](self, setting: Setting[Value]) -> Value:
        self.consulted.add(setting)
        values = self.state.values
        if setting in values:
            return cast(Value, values[setting])
        default = setting.default
        return default(self) if callable(default) else default

    def chosen[Value](self, setting: Setting[Value]) -> Value | None:
        """What the visitor, a link or a card set, if anything.

        Reading a setting does no work, so a default that follows a result is resolved where that
        result is made: `workspace.chosen(PROMPT) or opening_prompt(workspace)`.
        """
        self.consulted.add(setting)
        return cast(Value | None, self.state.values.get(setting))

    def set[Value](self, setting: Setting[Value], value: Value) -> None:
        self.update(lambda state: state.changed({setting: value}))

    def reset(self, *settings: Setting[Any]) -> None:
        """Go back to the defaults."""
        self.update(lambda state: state.without(*settings))

    @property
    def values(self) -> Values:
        """All that is set, and the three defaults that another visitor might not share."""
        values = self.state.values
        language = values.get(LANGUAGE, LANGUAGE.default)
        return {LANGUAGE: language, SAMPLE: language, SEED: SEED.default, **values}

    def read_address(self, address: Mapping[str, str]) -> None:
        values, unsuited = links.read(address)
        self.update(lambda state: state.changed(values))
        self.notices += [
            Message(
                "The link's value {value} does not suit “{setting}”, so the default is used.",
                value=f"{setting.key}={address[setting.key][:40]}",
                setting=setting.label,
            )
            for setting in unsuited
        ]

    def address(self, *, with_text: bool = False) -> dict[str, str]:
        """What a link needs to open the same picture. See `links.public`."""
        return links.write(links.public(self.values, with_text=with_text))

    # The corpus

    @property
    def corpus(self) -> Corpus:
        """Raises TextMissing, so that nothing is computed on another text in its place."""
        values = self.values
        if not values.get(UPLOAD):
            return self.load_sample(values[SAMPLE])
        if (upload := self._upload_of(values)) is None:
            raise TextMissing
        return upload

    def load_sample(self, code: str) -> Corpus:
        """Raises Pending while it is downloaded or read."""
        if (sample := self._sample) is not None and sample.sample == code:
            return sample
        call = partial(load_sample, code, max_bytes=host.MAX_TEXT_BYTES)
        if needs_download(code):
            loaded = self._client.result(key_of(call), call, 0, Message("Downloading"), None)
        elif SAMPLES[code].path:
            label, memory = Message("Reading the files"), _READING * SAMPLES[code].file_bytes
            loaded = self._client.result(key_of(call), call, memory, label, None)
        else:
            loaded = self._client.compute(key_of(call), call)
        sample = self._sample = cast(Corpus, loaded)
        return sample

    @property
    def upload(self) -> Corpus | None:
        """The visitor's own text. It stays at hand while they look at a sample."""
        return self._upload_of(self.state.values) or cast(Corpus | None, self.kept(OWN_TEXT))

    @property
    def awaits_upload(self) -> bool:
        """The settings were made on someone's own text, which is not here."""
        values = self.state.values
        return bool(values.get(UPLOAD)) and self._upload_of(values) is None

    @property
    def has_typed(self) -> bool:
        """Whether another corpus would cost the visitor a sentence, prompt or word of theirs."""
        return any(_typed(self.state.values).values())

    def use_sample(self, code: str) -> None:
        self.update(lambda state: state.with_sample(code))

    def use_upload(self, corpus: Corpus) -> None:
        """Raises UserError, and changes nothing, if the memory budget cannot hold it."""
        with self._lock:
            old, awaited = cast(Corpus | None, self.kept(OWN_TEXT)), self.state.values
            is_another = self.awaits_upload and not made_on(awaited, corpus)
            pinned = self.state.own_values.get(PINNED, {})
            if old is not None and old.digest != corpus.digest and made_on(pinned, old):
                self.keep(PINNED_TEXT, old)
            self.keep(OWN_TEXT, corpus)
            self.update(lambda state: state.with_upload(corpus))
        if is_another:
            self.notices.append(
                Message("This is not the text that was asked for, so the picture will differ.")
            )

    def use_own_text(self) -> None:
        """Back from a card or a sample, to the sentence and steps that the text had."""
        with self._lock:
            self.leave_lesson()
            if not self.get(UPLOAD) and (upload := self.upload) is not None:
                self.update(lambda state: state.with_upload(upload))

    def forget(self) -> None:
        """Drop all that the visitor brought, and every result and setting that came from it."""
        with self._lock:
            self.update(State.without_uploads)
            self._client.forget()
            self._editions.clear()
            self.notices.clear()

    def _upload_of(self, values: Values) -> Corpus | None:
        at_hand = [cast(Corpus | None, self.kept(name)) for name in (OWN_TEXT, PINNED_TEXT)]
        return next((it for it in at_hand if it is not None and made_on(values, it)), None)

    def _key(self, call: object) -> str:
        values = self.state.values
        return key_of(call, self._upload_of(values) if values.get(UPLOAD) else self._sample)

    # Lessons

    def enter_lesson(self, preset: Values, *, own_text: bool = False) -> None:
        """Swap in a preset over the defaults. `leave_lesson` brings everything back.

        own_text: use the visitor's text and sentence, if `has_own_text`, in place of the card's.
        """
        self.update(lambda state: state.in_lesson(preset, self._own_text() if own_text else None))

    def leave_lesson(self) -> None:
        with self._lock:
            self.update(State.out_of_lesson)
            self._release_pinned_text()

    @property
    def has_own_text(self) -> bool:
        """An upload is at hand, or the visitor was on one of the host's own texts."""
        return self._own_text() is not None

    @property
    def card_is_on_own_text(self) -> bool:
        values = self.values
        return CARD in values and bool(values.get(UPLOAD) or SAMPLES[values[SAMPLE]].path)

    def _own_text(self) -> Values | None:
        state, upload = self.state, cast(Corpus | None, self.kept(OWN_TEXT))
        values = state.own_values
        if not values.get(UPLOAD) and SAMPLE in values and SAMPLES[values[SAMPLE]].path:
            corpus: Values = {SAMPLE: values[SAMPLE]}
        elif upload is not None:
            corpus = {UPLOAD: True, DIGEST: upload.digest}
            values = state.with_upload(upload).values
        else:
            return None
        return {**_typed(values), **corpus}

    # The pinned run

    def pin(self) -> None:
        """Keep the current corpus and settings as run A."""
        with self._lock:
            self.set(PINNED, {it: held for it, held in self.values.items() if it not in NOT_PINNED})
            self._release_pinned_text()

    def unpin(self) -> None:
        with self._lock:
            self.reset(PINNED)
            self._release_pinned_text()

    @property
    def pinned(self) -> Workspace | None:
        """Run A, as a workspace to read: `tokenizer(workspace.pinned)` is A's tokenizer."""
        values = self.values
        if not values.get(PINNED) or self.awaits_pinned_upload:
            return None
        pinned = {LANGUAGE: values[LANGUAGE], **values[PINNED]}
        run = self.with_state(State(pinned, self.state.before_lesson))
        run._run = "A"
        return run

    @property
    def awaits_pinned_upload(self) -> bool:
        pinned = self.state.values.get(PINNED, {})
        return bool(pinned.get(UPLOAD)) and self._upload_of(pinned) is None

    def _release_pinned_text(self) -> None:
        text, state = cast(Corpus | None, self.kept(PINNED_TEXT)), self.state
        runs = [values.get(PINNED, {}) for values in (state.values, state.own_values)]
        if text is not None and not any(made_on(run, text) for run in runs):
            self.keep(PINNED_TEXT, None)


def _typed(values: Values) -> Values:
    return {it: value for it, value in values.items() if isinstance(it, Text) and it.per_corpus}

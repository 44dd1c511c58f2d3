"""One visitor's corpus and settings, and the way to the results that follow from them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, ParamSpec, TypeVar, cast

from core.corpus import Corpus
from core.corpus.samples import load_sample, needs_download
from core.errors import Message
from ui import host
from ui.frame import registry
from ui.frame.kinds import Setting, Text
from ui.frame.settings import CARD, LANGUAGE, NOT_PINNED, PINNED, SAMPLE, SEED, TOUR, UPLOAD
from ui.jobs.client import LiveView, QueueClient
from ui.jobs.keys import key_of
from ui.jobs.queue import Queue
from ui.jobs.store import Store

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Value = TypeVar("Value")

SERVER = Queue(Store(host.MEMORY_BYTES))


class Workspace:
    """Knows nothing of Streamlit, so a test or a notebook can use `Workspace()` as it is."""

    def __init__(self, client: QueueClient | None = None) -> None:
        self.client = client or QueueClient(SERVER)
        self.notices: list[Message] = []  # about the link, until the visitor changes a setting
        self._values: dict[Setting[Any], Any] = {}
        self._before_lesson: dict[Setting[Any], Any] | None = None
        self._sample: Corpus | None = None
        self._run = "B"  # "A" if this is the pinned run of another workspace

    # Settings

    def get(self, setting: Setting[Value]) -> Value:
        if setting in self._values:
            return cast(Value, self._values[setting])
        default = setting.default
        return default(self) if callable(default) else default

    def chosen(self, setting: Setting[Value]) -> Value | None:
        """What the visitor, a link or a card set, if anything.

        Reading a setting does no work, so a default that follows a result is resolved where that
        result is made: `workspace.chosen(PROMPT) or opening_prompt(workspace)`.
        """
        return cast(Value | None, self._values.get(setting))

    def set(self, setting: Setting[Value], value: Value) -> None:
        self._values[setting] = value

    def reset(self, *settings: Setting[Any]) -> None:
        """Go back to the defaults."""
        for setting in settings:
            self._values.pop(setting, None)

    def read_address(self, address: Mapping[str, str]) -> None:
        for key, text in address.items():
            if setting := registry.SETTINGS.get(key):
                try:
                    self.set(setting, setting.parse(text))
                except ValueError:
                    self.notices.append(
                        Message(
                            "The link's value {value} does not suit “{setting}”, "
                            "so the default is used.",
                            value=f"{key}={text[:40]}",
                            setting=setting.label,
                        )
                    )

    def address(self) -> dict[str, str]:
        """What a link needs to open the same picture. It never holds an uploaded corpus."""
        always: list[Setting[Any]] = [LANGUAGE, SAMPLE, SEED]
        values = {setting: self.get(setting) for setting in always} | self._values
        return {setting.key: setting.write(value) for setting, value in values.items()}

    # The corpus

    @property
    def corpus(self) -> Corpus:
        if self.get(UPLOAD) and (upload := self.upload):
            return upload
        code = self.get(SAMPLE)
        if self._sample is None or self._sample.sample != code:
            call = partial(load_sample, code)
            if needs_download(code):
                sample = self.client.result(key_of(call), call, 0, Message("Downloading"), None)
            else:
                sample = self.client.compute(key_of(call), call)
            self._sample = cast(Corpus, sample)
        return self._sample

    @property
    def upload(self) -> Corpus | None:
        """The visitor's own text. It stays at hand while they look at a sample."""
        return cast(Corpus | None, self.kept("upload" if self._run == "B" else "pinned upload"))

    @property
    def awaits_upload(self) -> bool:
        """The link was made on someone's own text, which has not been brought here yet."""
        return self.get(UPLOAD) and self.upload is None

    @property
    def has_typed(self) -> bool:
        """Whether another corpus would cost the visitor a sentence, prompt or word of theirs."""
        return any(isinstance(it, Text) and it.per_corpus and self.get(it) for it in self._values)

    def use_sample(self, code: str) -> None:
        self._forget_corpus()
        self.set(SAMPLE, code)

    def use_upload(self, corpus: Corpus) -> None:
        """Raises UserError, and changes nothing, if the memory budget cannot hold it."""
        for_the_link = self.awaits_upload
        self.keep("upload", corpus)
        self.leave_lesson()
        if not for_the_link:
            self._forget_corpus()
        self.set(UPLOAD, True)

    def _forget_corpus(self) -> None:
        self.reset(UPLOAD, *(setting for setting in self._values if setting.per_corpus))

    def keep(self, name: str, value: object) -> None:
        """Hold something private under the memory budget, for as long as the visitor stays."""
        self.client.queue.store.keep(self.client.visitor, name, value)

    def kept(self, name: str) -> object:
        return self.client.visitor.kept.get(name, (None, 0))[0]

    # Lessons

    def enter_lesson(self, preset: Mapping[Setting[Any], object]) -> None:
        """Swap in a preset over the defaults. `leave_lesson` brings everything back."""
        if self._before_lesson is None:
            self._before_lesson = self._values
        self._values = {LANGUAGE: self.get(LANGUAGE), **preset}

    def leave_lesson(self) -> None:
        if self._before_lesson is not None:
            self._values = self._before_lesson | {LANGUAGE: self.get(LANGUAGE)}
        self._before_lesson = None
        self.reset(CARD, TOUR)

    # The pinned run

    def pin(self) -> None:
        """Keep the current corpus and settings as run A."""
        self.keep("pinned upload", self.upload if self.get(UPLOAD) else None)
        values = {SAMPLE: self.get(SAMPLE), **self._values}
        self.set(PINNED, {it: value for it, value in values.items() if it not in NOT_PINNED})

    def unpin(self) -> None:
        self.reset(PINNED)
        self.keep("pinned upload", None)

    @property
    def pinned(self) -> Workspace | None:
        """Run A, as a workspace to read: `tokenizer(workspace.pinned)` is A's tokenizer."""
        if not (values := self.get(PINNED)):
            return None
        run = Workspace(self.client)
        run._run, run._values = "A", {LANGUAGE: self.get(LANGUAGE), **values}
        return None if run.awaits_upload else run

    # Results

    def run(
        self, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """Work that is always quick: done here and now, once for all visitors."""
        call = partial(work, *args, **kwargs)
        return cast(Result, self.client.compute(key_of(call, self.corpus), call))

    def job(
        self,
        call: partial[Result],
        *,
        label: Message,
        memory: int = 0,
        live: LiveView | None = None,
        same_as: object = None,
    ) -> Result:
        """Work that may be long: queued, with progress and Stop, within `memory` bytes.

        The function is given `on_progress` if it takes one. Until it ends this raises Pending, and
        the shell shows `label`, a progress bar and whatever `live` draws of the job.
        The result is cached under `call`, or under `same_as` if that is given.
        """
        key = key_of(call if same_as is None else same_as, self.corpus)
        return cast(Result, self.client.result(key, call, memory, label, live, run=self._run))

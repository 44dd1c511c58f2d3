"""A picture is data. The app, a notebook and a saved file all show it through the same player."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from html import escape
from os import PathLike
from pathlib import Path
from typing import Literal

from ..errors import Message
from ..locales import speaking, template, tr
from .player.document import Drawing, single
from .record import pack


@dataclass(frozen=True, eq=False)
class Picture:
    view: str  # drawn by `<view>.js` and `<view>.css`, in one of this package's folders
    record: bytes = field(repr=False)  # from `record.pack`
    _: KW_ONLY
    last_step: int = 0  # steps run from 0; with no steps there is no bar
    counts_from: int = field(default=0, repr=False)  # 1 where captions say "Run 1 of 5"
    opens: Literal["last"] | int = field(default=0, repr=False)
    labels: Mapping[str, Message] = field(default_factory=dict, repr=False)  # for `t(name)`
    milestones: Sequence[tuple[int, Message]] = field(default=(), repr=False)
    seconds: float = field(default=0.9, repr=False)  # the first step's time; later steps speed up
    # For a notebook or a file. In the app, the page supplies both.
    caption: str = field(default="", repr=False)
    language: str = field(default="en", repr=False)

    @property
    def opening_step(self) -> int:
        return self.last_step if self.opens == "last" else self.opens

    def frame(self, origin: str) -> dict[str, object]:
        """All that the player needs besides the record, in the current language."""
        return {
            "name": self.view,
            "last": self.last_step,
            "countsFrom": self.counts_from,
            "cue": (0, self.opening_step),
            "seconds": self.seconds,
            "milestones": [(int(step), tr(text)) for step, text in self.milestones],
            "labels": {name: template(text) for name, text in self.labels.items()},
            "origin": origin,
        }

    def html(self, *, lang: str | None = None) -> str:
        """A whole page that plays, steps and scrubs offline, in "en" or "zh"."""
        with speaking(lang or self.language):
            drawing = Drawing.of(self.view, pack(self.frame(self.caption)) + self.record)
            return single("Token Trail", drawing, self.caption)

    def save(self, path: str | PathLike[str], *, lang: str | None = None) -> Path:
        """Write `html()` to a file."""
        Path(path).write_text(self.html(lang=lang), "utf-8")
        return Path(path)

    def _repr_html_(self) -> str:
        # In an iframe, the notebook's styles and keyboard shortcuts leave the player alone.
        style = "width: 100%; height: 620px; border: none"
        page = escape(self.html())
        return f'<iframe title="Token Trail" data-fit style="{style}" srcdoc="{page}"></iframe>'

"""A picture is data. The app, a notebook and a saved file all show it through the same player."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from ..errors import Message


@dataclass(frozen=True, eq=False)
class Picture:
    view: str  # drawn by `<view>.js` and `<view>.css`, in one of this package's folders
    record: bytes = field(repr=False)  # from `record.pack`
    _: KW_ONLY
    last_step: int = 0  # steps run from 0; with no steps there is no bar
    counts_from: int = 0  # what the bar calls step 0: 1 where captions say "Run 1 of 5"
    opens: Literal["last"] | int = 0
    labels: Mapping[str, Message] = field(default_factory=dict, repr=False)  # for `t(name)`
    milestones: Sequence[tuple[int, Message]] = field(default=(), repr=False)
    seconds: float = 0.9  # the first step's time in play; later steps speed up

    @property
    def opening_step(self) -> int:
        return self.last_step if self.opens == "last" else self.opens

"""A setting that names nodes of a search tree."""

from dataclasses import dataclass

from core.decoding.tree import Tokens
from ui.frame.kinds import Setting

LONGEST_PATH = 60


@dataclass(frozen=True, eq=False, kw_only=True)
class Paths(Setting[tuple[Tokens, ...]]):
    """Each path is written as its token ids after an "n": "n4.17n9" is (4, 17) and (9,)."""

    most: int = 20

    def parse(self, text: str) -> tuple[Tokens, ...]:
        before, *parts = text.split("n")
        paths = tuple(tuple(map(int, part.split("."))) if part else () for part in parts)
        if before or len(paths) > self.most or any(len(path) > LONGEST_PATH for path in paths):
            raise ValueError(text)
        return paths

    def write(self, value: tuple[Tokens, ...]) -> str:
        return "".join("n" + ".".join(map(str, path)) for path in value)

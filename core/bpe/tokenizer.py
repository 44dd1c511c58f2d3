"""An alphabet and a list of merges, which together turn text into ids and back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Ids, Longs
from ..compiled import compiled_inline
from ..corpus.scanner import Pieces, expand, scan
from ..corpus.scanner_rules import BLANK, WORDS
from ..corpus.stream import TokenStream
from ..corpus.words import sentence_bounds
from ..corpus.words_sentences import LINE_END, read_layout
from ..errors import UserError
from .alphabet import UNKNOWN, Alphabet, Symbols, Unit, cut
from .encoder import WORTH_A_TRIE, encode_pieces
from .json_format import tokenizer_json
from .labels import UNKNOWN_LABEL, label_of
from .longest_match import Trie, build_trie
from .ranks import Ranks, rank_table

# Only so many bytes of a token are stored. One long piece can make thousands of tokens, each a
# little longer than the last, and spelling them all out would take quadratic memory.
HEAD = 96


@dataclass(frozen=True, eq=False, repr=False)
class Tokenizer:
    """Ids count the alphabet's symbols first, then the merges in order of rank."""

    alphabet: Alphabet
    pairs: Ids  # (merges, 2): the left and right ids that each merge joins

    def __repr__(self) -> str:
        sizes = f"vocabulary_size={self.vocabulary_size}, merges={len(self.pairs)}"
        return f"{type(self).__name__}(unit={self.unit!r}, {sizes})"

    @property
    def unit(self) -> Unit:
        return self.alphabet.unit

    @property
    def vocabulary_size(self) -> int:
        return len(self.alphabet) + len(self.pairs)

    @property
    def unknown_id(self) -> int | None:
        """The id of a character that training never saw. Byte mode needs none."""
        return UNKNOWN if self.unit == "char" else None

    def encode(self, text: str) -> list[int]:
        # Indexing ready-made ints spares making a new Python int for each token.
        ids: list[int] = self._ints.take(self.encode_array(text)).tolist()
        return ids

    def tokenize(self, text: str) -> list[str]:
        """The text's tokens, as they are shown."""
        return [self.labels[token] for token in self.encode(text)]

    def encode_array(self, text: str) -> Ids:
        return self._encode(cut(text, self.unit))[0]

    def encode_pieces(self, symbols: Symbols) -> Symbols:
        """The tokens of each piece."""
        trie = self._trie if len(symbols.ids) >= WORTH_A_TRIE else None
        return encode_pieces(self.ranks, trie, symbols)

    def decode(self, ids: Iterable[int]) -> str:
        """Exact in byte mode. Character mode restores each run of whitespace as one space."""
        encoded = b"".join(map(self.spell, ids))
        if self.unit == "char":
            encoded = encoded.removesuffix(b" ")
        try:
            return encoded.decode("utf-8", "surrogatepass")
        except UnicodeDecodeError:  # the ids stop in the middle of a character
            return encoded.decode("utf-8", "replace")

    def stream(self, text: str) -> TokenStream:
        """The text's tokens, cut into the same sentences as its words."""
        sentence_starts = _sentence_starts(text)
        pieces = cut(text, self.unit)
        ids, tokens = self._encode(pieces)
        sizes = np.diff(tokens.offsets).astype(np.int32).take(pieces.order)
        starts = np.unique(np.append(0, np.searchsorted(pieces.starts, sentence_starts[1:])))
        return TokenStream(self.labels, ids, sentence_bounds(sizes, starts[starts < len(sizes)]))

    def first(self, merges: int) -> Tokenizer:
        """The tokenizer as it was after so many merges."""
        return Tokenizer(self.alphabet, self.pairs[:merges])

    def parts(self, token: int) -> tuple[int, ...]:
        """The two tokens that were merged to make this one; none for a symbol."""
        rank = token - len(self.alphabet)
        return tuple(self.pairs[rank].tolist()) if rank >= 0 else ()

    def spell(self, token: int) -> bytes:
        """A token as UTF-8. In character mode, the end-of-word symbol is a space."""
        if not 0 <= token < len(self._heads):
            raise UserError(
                "There is no token {token}. Use ids from 0 to {last:,}.",
                token=token,
                last=self.vocabulary_size - 1,
            )
        if len(self._heads[token]) < HEAD:
            return self._heads[token]
        spelling, waiting = bytearray(), [token]
        while waiting:
            part = waiting.pop()
            if len(self._heads[part]) < HEAD:
                spelling += self._heads[part]
            else:
                waiting += reversed(self.parts(part))
        return bytes(spelling)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Each token as it is shown, by id. No two are alike; a very long one is cut short."""
        labels = [
            label_of(head, self.unit) + (f"…#{token}" if len(head) == HEAD else "")
            for token, head in enumerate(self._heads)
        ]
        if self.unit == "char":
            labels[UNKNOWN] = UNKNOWN_LABEL
        return tuple(labels)

    @cached_property
    def lengths(self) -> Longs:
        """Each token's length in symbols."""
        return self.totals([1] * len(self.alphabet))

    def totals(self, values: Sequence[int]) -> Longs:
        """For each token, the sum of `values`, which are by id, over its family tree."""
        totals = np.zeros(self.vocabulary_size, np.int64)
        totals[: len(values)] = values
        _add_parts(self.pairs, totals)
        return totals

    @cached_property
    def ranks(self) -> Ranks:
        return rank_table(self.pairs, len(self.alphabet))

    def to_json(self) -> str:
        """In byte mode, a `tokenizer.json` for Hugging Face; else the alphabet and the merges."""
        return tokenizer_json(self.alphabet, self.pairs, self.lengths)

    def _encode(self, pieces: Pieces) -> tuple[Ids, Symbols]:
        """The ids of the whole text, and of each distinct piece."""
        tokens = self.encode_pieces(self.alphabet.symbols(pieces))
        total = int((np.diff(tokens.offsets) * pieces.counts).sum())
        return expand(pieces.order, tokens.ids, tokens.offsets, total), tokens

    @cached_property
    def _trie(self) -> Trie:
        return build_trie(self.ranks, self.pairs, self.lengths)

    @cached_property
    def _heads(self) -> list[bytes]:
        heads = list(self.alphabet.spellings)
        for left, right in self.pairs.tolist():
            heads.append((heads[left] + heads[right])[:HEAD])
        return heads

    @cached_property
    def _ints(self) -> NDArray[Any]:
        return np.arange(self.vocabulary_size).astype(object)


@compiled_inline
def _add_parts(pairs: Ids, totals: Longs) -> None:
    first = len(totals) - len(pairs)
    for rank in range(len(pairs)):
        totals[first + rank] += totals[pairs[rank, 0]] + totals[pairs[rank, 1]]


def _sentence_starts(text: str) -> Ids:
    """The byte at which each sentence begins, counting the space before its first word."""
    words = scan(text, WORDS)
    layout = read_layout(words)
    is_word = (layout.roles != LINE_END).take(words.order)  # line ends stay with what came before
    starts = words.starts[is_word][sentence_bounds(is_word, layout.sentence_starts)[:-1]]
    with_space: Ids = starts - (words.data[starts - 1] == BLANK)
    return with_space

"""A text as token ids: what the embeddings and the n-gram learn from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Ids, Longs


@dataclass(frozen=True, eq=False)
class TokenStream:
    """Words or BPE tokens in reading order, cut into sentences."""

    vocabulary: tuple[str, ...]  # each token as it is shown, by id
    ids: Ids
    bounds: Longs  # sentence i is ids[bounds[i] : bounds[i + 1]]; none is empty
    word_list: tuple[str, ...] = ()  # what `split_words` was told to keep whole or to split

    def __repr__(self) -> str:
        return (
            f"TokenStream(tokens={len(self.ids):_}, distinct={len(self.vocabulary):_}, "
            f"sentences={self.sentence_count:_})"
        )

    @cached_property
    def counts(self) -> Longs:
        """How often each token occurs, by id."""
        return np.bincount(self.ids, minlength=len(self.vocabulary))

    @property
    def sentence_count(self) -> int:
        return len(self.bounds) - 1

    def sentence(self, index: int) -> Ids:
        return self.ids[self.bounds[index] : self.bounds[index + 1]]

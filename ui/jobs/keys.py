"""The key of a call: its function and every argument, so no setting can be left out."""

import dataclasses
import hashlib
import weakref
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum
from functools import partial
from types import FunctionType, MethodType

import numpy as np

from core.corpus import Corpus

# A result stands for the call that made it, so passing one on costs no hashing.
_origins: dict[int, str] = {}


def remember_origin(result: object, key: str) -> None:
    # Tuples, strings and bytes take no weak reference; they are keyed by their content.
    with suppress(TypeError):
        if id(result) not in _origins:
            weakref.finalize(result, _origins.pop, id(result), None)
            _origins[id(result)] = key


def results_in(call: partial[object]) -> set[str]:
    """The keys of the results that a call has as arguments."""
    arguments = map(id, [*call.args, *call.keywords.values()])
    return {_origins[argument] for argument in arguments if argument in _origins}


def key_of(value: object, corpus: Corpus | None = None) -> str:
    """Equal calls give equal keys. The text of `corpus` is known by its digest."""

    def describe(part: object) -> object:
        if corpus is not None and part is corpus.text:
            return ("text", corpus.digest)
        if part is None or isinstance(part, str | bytes | int | float | Enum | np.generic | range):
            return part
        if id(part) in _origins:
            return ("result", _origins[id(part)])
        match part:
            case Corpus():
                return ("corpus", part.digest)
            case np.ndarray() if part.dtype != object:
                return (part.dtype.str, part.shape, hashlib.sha256(part.tobytes()).digest())
            case tuple() | list():
                return [item if type(item) is int else describe(item) for item in part]
            case Mapping():
                return {describe(name): describe(item) for name, item in part.items()}
            case partial():
                return describe((part.func, part.args, dict(sorted(part.keywords.items()))))
            case MethodType():
                return describe((part.__self__, part.__func__))
            case FunctionType() | type() if "<" not in part.__qualname__:
                return (part.__module__, part.__qualname__)
            case _ if dataclasses.is_dataclass(part):
                fields = [getattr(part, field.name) for field in dataclasses.fields(part)]
                return describe((type(part), fields))
        raise TypeError(
            f"A {type(part).__name__} cannot be part of a key. Pass plain data, whole results "
            "and module-level functions."
        )

    return hashlib.sha256(repr(describe(value)).encode()).hexdigest()

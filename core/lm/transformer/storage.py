"""A trained transformer as one safetensors file. Every later release must open version 1.

The tensors are `kept/<weight>` in 32 bits, and `<step>/<weight>` in 16 for each checkpoint.
All else is JSON in the tensor `description`.
"""

import hashlib
import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from ...arrays import Floats
from ...corpus.stream import TokenStream
from ...errors import UserError
from .record import Check
from .settings import CHECKPOINTS, Recipe, Shape

VERSION = 1


@dataclass(frozen=True, eq=False, repr=False)
class Stored:
    tokens: str  # the `fingerprint` of what it learned from
    shape: Shape
    recipe: Recipe
    checks: tuple[Check, ...]
    weights: Mapping[str, Floats]
    checkpoints: Mapping[int, Mapping[str, Floats]] = field(default_factory=dict)

    @property
    def is_unfinished(self) -> bool:
        return self.checks[-1].step < self.recipe.total_steps


def fingerprint(stream: TokenStream) -> str:
    """The same only for the same text in the same tokens."""
    digest = hashlib.sha256(json.dumps(stream.vocabulary).encode())
    digest.update(stream.ids.astype("<i4").data)
    return digest.hexdigest()


def write(stored: Stored) -> bytes:
    description = {
        "version": VERSION,
        "tokens": stored.tokens,
        "shape": asdict(stored.shape),
        "recipe": asdict(stored.recipe),
        "checks": [asdict(check) for check in stored.checks],
        "checkpoints": sorted(stored.checkpoints),
    }
    groups = [("kept", stored.weights), *stored.checkpoints.items()]
    tensors = {f"{group}/{name}": it for group, weights in groups for name, it in weights.items()}
    return save(
        {"description": np.frombuffer(json.dumps(description).encode(), np.uint8)} | tensors
    )


def read(data: bytes) -> Stored:
    try:
        return _parse(load(data))
    except SafetensorError, LookupError, TypeError, ValueError, OverflowError, RecursionError:
        raise UserError(
            "The saved transformer is damaged. Open another copy of the file."
        ) from None


def _parse(tensors: Mapping[str, Floats]) -> Stored:
    description = json.loads(tensors["description"].tobytes())
    if description["version"] > VERSION:
        raise UserError(
            "The transformer was saved by a newer Token Trail. Upgrade to open the file."
        )
    shape, recipe = Shape(**description["shape"]), Recipe(**description["recipe"])
    checks = tuple(map(_check, description["checks"]))
    steps = description["checkpoints"]
    if not checks or len(steps) > len(CHECKPOINTS) or shape.layers > len(tensors):
        raise ValueError(description)
    sizes = shape.weight_shapes(len(tensors["kept/embedding"]))

    def weights(group: object) -> dict[str, Floats]:
        found = {name: tensors[f"{group}/{name}"] for name in sizes}
        if any(it.shape != sizes[name] or not np.isfinite(it).all() for name, it in found.items()):
            raise ValueError(group)
        return found

    checkpoints = {int(step): weights(step) for step in steps}
    return Stored(str(description["tokens"]), shape, recipe, checks, weights("kept"), checkpoints)


def _check(fields: Mapping[str, str]) -> Check:
    bits = float(fields["training_bits"]), float(fields["validation_bits"])
    if not math.isfinite(sum(bits)):
        raise ValueError(fields)
    return Check(int(fields["step"]), *bits, str(fields["sample"]))

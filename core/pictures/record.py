"""A record on its way to the browser: JSON for the small parts, raw columns for the long ones."""

import json
import struct
from collections.abc import Mapping
from typing import Any

import numpy as np

_TYPED_ARRAYS = {
    "bool": "Uint8Array",
    "int8": "Int8Array",
    "uint8": "Uint8Array",
    "int16": "Int16Array",
    "uint16": "Uint16Array",
    "int32": "Int32Array",
    "uint32": "Uint32Array",
    "float32": "Float32Array",
    "float64": "Float64Array",
}


def pack(record: Mapping[str, object]) -> bytes:
    """Arrays, at any depth, arrive as flat typed arrays with a `shape`. `draw.js` unpacks.

    JSON has no infinity or NaN, so send those in an array.
    """
    body = bytearray()

    def column(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray):
            raise TypeError(f"A record cannot hold a {type(value).__name__}")
        array = value if value.dtype.name in _TYPED_ARRAYS else value.astype(np.float64)
        start = len(body)
        body.extend(array.tobytes())
        kind = _TYPED_ARRAYS[array.dtype.name]
        return {"$column": kind, "start": start, "end": len(body), "shape": array.shape}

    header = json.dumps(record, default=column, ensure_ascii=False, allow_nan=False).encode()
    return struct.pack("<I", len(header)) + header + body


def unpack_header(packed: bytes) -> dict[str, Any]:
    """The JSON part of a packed record. Its arrays are described there, and not read."""
    (length,) = struct.unpack_from("<I", packed)
    return dict(json.loads(packed[4 : 4 + length]))

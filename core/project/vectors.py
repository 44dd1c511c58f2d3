"""Word vectors from a visitor's file, as the files of a project's part."""

import json

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from ..embeddings.vector_files import MOST_DIM, MOST_NUMBERS, MOST_WORDS, FileVectors
from .archive import Files


def vector_files(name: str, space: FileVectors) -> Files:
    about = {
        "name": name,
        "rows_in_file": space.rows_in_file,
        "rows_read": space.rows_read,
        "words": space.words,
    }
    return {
        "about.json": json.dumps(about, ensure_ascii=False).encode(),
        "vectors.safetensors": save({"vectors": space.vectors, "counts": space.counts}),
    }


def read_vector_files(files: Files) -> tuple[str, FileVectors]:
    """The name of the file that they came from, and the vectors. Raises ValueError on damage."""
    about = json.loads(files["about.json"])
    try:
        arrays = load(files["vectors.safetensors"])
    except SafetensorError as error:
        raise ValueError("not a safetensors file") from error
    words = tuple(map(str, about["words"]))
    vectors, counts = arrays["vectors"].astype(np.float32), arrays["counts"].astype(np.int64)
    size, dim = vectors.shape
    if not (2 <= size <= MOST_WORDS and 2 <= dim <= MOST_DIM and size * dim <= MOST_NUMBERS):
        raise ValueError("too few or too many vectors")
    if not len(set(words)) == len(words) == size or counts.shape != (size,):
        raise ValueError("the words do not match the vectors")
    if not np.isfinite(vectors).all() or counts.min() < 0:
        raise ValueError("impossible numbers")
    rows = int(about["rows_in_file"]), int(about["rows_read"])
    return str(about["name"]), FileVectors(words, vectors, counts, *rows)

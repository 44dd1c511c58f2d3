"""Files in, one corpus out."""

from collections.abc import Sequence
from dataclasses import dataclass

import chardet

from core.corpus.corpus import Corpus, Source

MAX_BYTES = 100_000_000


@dataclass(frozen=True)
class Upload:
    data: bytes
    name: str


def read_corpus(data: bytes, name: str, *, max_bytes: int = MAX_BYTES) -> Corpus:
    found = chardet.detect(data, max_bytes=len(data), prefer_superset=True)["encoding"] or "utf-8"
    text = data.decode(found).replace("\r\n", "\n").replace("\r", "\n")
    return Corpus(text, name, (Source(name, len(text), found),))


def read_files(uploads: Sequence[Upload], *, max_bytes: int = MAX_BYTES) -> Corpus:
    texts = [read_corpus(upload.data, upload.name).text for upload in uploads]
    return Corpus("\n\n".join(texts), ", ".join(upload.name for upload in uploads))


def read_pasted(text: str, name: str, *, max_bytes: int = MAX_BYTES) -> Corpus:
    return Corpus(text, name)

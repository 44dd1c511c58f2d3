"""From files to text, and from text to words."""

from .corpus import Corpus, Source
from .reading import read_corpus, read_files, read_pasted, read_table
from .tables import Table
from .upload import Upload

__all__ = [
    "Corpus",
    "Source",
    "Table",
    "Upload",
    "read_corpus",
    "read_files",
    "read_pasted",
    "read_table",
]

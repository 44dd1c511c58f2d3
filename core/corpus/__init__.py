"""From files to text, and from text to words."""

from .corpus import Corpus, Source
from .reading import Upload, read_corpus, read_files, read_pasted

__all__ = ["Corpus", "Source", "Upload", "read_corpus", "read_files", "read_pasted"]

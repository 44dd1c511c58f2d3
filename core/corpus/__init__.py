"""From files to text, and from text to words."""

from core.corpus.corpus import Corpus, Source
from core.corpus.reading import Upload, read_corpus, read_files, read_pasted

__all__ = ["Corpus", "Source", "Upload", "read_corpus", "read_files", "read_pasted"]

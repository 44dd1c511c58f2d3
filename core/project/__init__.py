"""Project files: a visitor's work as one zip. docs/project-file.md describes the format."""

from .archive import SUFFIX, Files, Project, is_project, read_project, unpacked_bytes, write_project
from .corpora import corpus_files, read_corpus_files

__all__ = [
    "SUFFIX",
    "Files",
    "Project",
    "corpus_files",
    "is_project",
    "read_corpus_files",
    "read_project",
    "unpacked_bytes",
    "write_project",
]

"""A corpus as the files of a project's part."""

import json
from dataclasses import asdict, fields
from typing import Any

from ..corpus import Corpus, Source
from ..corpus.extract import check_size
from ..errors import Message
from ..locales import chinese
from .archive import Files


def corpus_files(corpus: Corpus) -> Files:
    about = {
        "name": corpus.name,
        "sha256": corpus.digest,
        "sources": [asdict(source) for source in corpus.sources],
        "notices": corpus.notices,
    }
    written = json.dumps(about, default=vars, ensure_ascii=False, indent=1)
    return {"text.txt": corpus.text.encode(), "about.json": written.encode()}


def read_corpus_files(files: Files, *, max_bytes: int) -> Corpus:
    """Raises UserError if the text is too long, and ValueError or the like if it is damaged."""
    about = json.loads(files["about.json"])
    name = str(about["name"])[:500]
    check_size(len(files["text.txt"]), name, max_bytes)
    sources = tuple(map(_source, about.get("sources", ())))
    notices = tuple(map(_message, about.get("notices", ())))
    corpus = Corpus(files["text.txt"].decode(), name, sources, notices)
    if corpus.digest != about["sha256"] or not corpus.text.strip():
        raise ValueError("the text is not the one that was saved")
    return corpus


def _source(stored: dict[str, Any]) -> Source:
    known = {it.name: stored[it.name] for it in fields(Source) if it.name in stored}
    plain: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in known.items()
    }
    return Source(**plain)


def _message(stored: dict[str, Any]) -> Message:
    """A template is Markdown and a format string, so only the app's own are taken as such."""
    if stored["template"] not in chinese():
        return Message("{name}", name=stored["template"])
    params = {
        name: _message(value) if isinstance(value, dict) else value
        for name, value in stored["params"].items()
    }
    if not all(isinstance(value, str | int | float | Message) for value in params.values()):
        raise TypeError("a parameter is neither text nor a number")
    message = Message("")
    message.template, message.params = stored["template"], params
    str(message)  # raises if the parameters do not fit the template
    return message

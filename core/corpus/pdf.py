"""The text layer of a PDF."""

import io
import re
from typing import Any

from ..errors import Message, UserError
from .extract import (
    Advance,
    Extract,
    check_expansion,
    locked,
    refusing,
    too_dense,
    utf8_size,
)
from .look_alikes import TYPESET, replace_all
from .running_heads import without_running_heads

_PAGE_SHARE = 0.15  # of the limit: a page's commands grow some 70-fold when pypdf parses them
_HEAVY = 100_000  # bytes of commands from which it pays to drop the drawing ones first
_STRING = rb"\((?:[^\\()]++|\\.|\([^()]*+\))*+\)"
# A run of commands that build, colour and paint paths. Strings are matched so as to be kept.
_DRAWING = re.compile(
    rb"(%b)|(?<!\S)(?:(?:[-+.\d]++\s++){0,6}+(?:re|rg|RG|[mlcvyhwgGkKSsFn]|[fBbW]\*?)\s++)++"
    % _STRING,
    re.DOTALL,
)
_WORD = re.compile(r"[^\W\d_]+")
_BROKEN_WORD = re.compile(r"\b([^\W\d_]+)[-\u2010\xad] ?\n([a-z]+)")


def read_pdf(data: bytes, name: str, max_bytes: int, advance: Advance) -> Extract:
    from pypdf import errors

    damaged = UserError(
        "{name} is damaged, or is not a PDF. Export or download it again.", name=name
    )
    with refusing(damaged):
        try:
            pages = _page_texts(data, name, max_bytes, advance)
        except (errors.FileNotDecryptedError, errors.DependencyError) as error:
            raise locked(name) from error
        except errors.LimitReachedError as error:
            raise too_dense(name) from error
    blank = pages.count("")
    if blank == len(pages):
        raise UserError(
            "{name} has no text: it is probably scanned pictures of pages. "
            "Run it through text recognition (OCR) first.",
            name=name,
        )
    notice = Message(
        "{name}: pages with no text, perhaps scans, were left out ({blank:,} of {count:,}).",
        name=name,
        blank=blank,
        count=len(pages),
    )
    notices = [notice] if blank else []
    pages, heads = without_running_heads(pages)
    if heads:
        notices.append(
            Message(
                "{name}: running heads and page numbers, such as “{line}”, were left out "
                "({count:,} {count:line|lines}).",
                name=name,
                line=heads[0].strip()[:80],
                count=len(heads),
            )
        )
    text = "\n".join(filter(None, pages))
    ligatures_and_radicals = {sign: usual for sign, usual in TYPESET.items() if sign in text}
    return Extract(_unbroken(replace_all(text, ligatures_and_radicals)), tuple(notices))


def _page_texts(data: bytes, name: str, max_bytes: int, advance: Advance) -> list[str]:
    from pypdf import PdfReader

    reader = PdfReader(io.BytesIO(data))
    texts: list[str] = []
    size = 0
    for page in reader.pages:
        advance(len(texts) / len(reader.pages))
        if _drop_drawings(page) > _PAGE_SHARE * max_bytes:
            raise too_dense(name)
        texts.append(page.extract_text().strip())
        size += utf8_size(texts[-1])
        check_expansion(size, name, max_bytes)
        page.pop("/Contents", None)
    return texts


def _drop_drawings(page: Any) -> int:
    """Take the drawing commands out of a page and its figures. Returns the bytes that are left."""
    from pypdf.generic import ArrayObject, NameObject, StreamObject

    if "/Contents" not in page:
        return 0
    contents = page["/Contents"]
    parts = contents if isinstance(contents, list) else [contents]
    found = (part.get_object() for part in parts)
    streams = ArrayObject(_unpacked(it) for it in found if isinstance(it, StreamObject))
    page[NameObject("/Contents")] = streams
    size = sum(len(stream.get_data()) for stream in streams)
    waiting, seen = [page], set()
    while waiting:  # a figure may hold figures
        resources = waiting.pop().get("/Resources", ArrayObject()).get_object()
        figures = resources["/XObject"] if resources and "/XObject" in resources else {}
        if id(figures) not in seen:
            seen.add(id(figures))
            for key in [key for key in figures if figures[key].get("/Subtype") == "/Form"]:
                figures[key] = _unpacked(figures[key])
                waiting.append(figures[key])
                size = max(size, len(figures[key].get_data()))
    return size


def _unpacked(stream: Any) -> Any:
    """A copy of a stream of commands, without the drawing ones if they are many."""
    from pypdf.generic import DecodedStreamObject

    commands = stream.get_data()
    stream.decoded_self = None  # or pypdf would keep every page's commands to the end
    copy = DecodedStreamObject()
    copy.update({key: value for key, value in stream.items() if key != "/Filter"})
    copy.set_data(_DRAWING.sub(rb"\1", commands) if len(commands) > _HEAVY else commands)
    return copy


def _unbroken(text: str) -> str:
    """Rejoin the words that were broken at the end of a line."""
    words = set(_WORD.findall(_BROKEN_WORD.sub(" ", text).lower()))

    def mend(broken: re.Match[str]) -> str:
        # "well-known" keeps its hyphen, as both halves are words and "wellknown" is not.
        head, tail = broken.groups()
        is_compound = {head.lower(), tail} <= words and (head + tail).lower() not in words
        return f"{head}-{tail}" if is_compound else head + tail

    return _BROKEN_WORD.sub(mend, text)

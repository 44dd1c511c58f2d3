"""A Word document's paragraphs, with those in its tables, text boxes and notes.

`docx.Document` would load every photo, and all the XML at once. Here python-docx's elements are
parsed as a stream, so that memory goes with the text.
"""

import io
from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from ..errors import Message, UserError
from .extract import Advance, Extract, check_expansion, check_markup, refusing, utf8_size

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_PARAGRAPH, _RUN, _ROW, _STYLE, _VALUE = (_W + tag for tag in ("p", "r", "tr", "style", "val"))
_CHARACTERS = [_W + tag for tag in ("t", "tab", "ptab", "br", "cr", "noBreakHyphen")]
_HIDDEN = f"{_W}vanish"
# Word stores these twice: a text box's copy for older readers, and the old place of moved text.
_COPIES = ("{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback", f"{_W}moveFrom")
_TEXT_PARTS = ("main", "footnotes", "endnotes")
_MARGIN_PARTS = ("header", "footer", "comments")
_CHUNK = 1 << 16
_WRAP_WIDTHS = range(30, 121)
_SENTENCE_ENDS = '.!?:"”’。！？：'


def read_docx(data: bytes, name: str, max_bytes: int, advance: Advance) -> Extract:
    damaged = UserError(
        "{name} is damaged, or is not a Word document. Save it again as .docx or plain text.",
        name=name,
    )
    with refusing(damaged), ZipFile(io.BytesIO(data)) as archive:
        document = _Document(archive, name, max_bytes, advance)
        paragraphs, size = [], 0
        for paragraph in document.paragraphs(_TEXT_PARTS):
            paragraphs.append(paragraph)
            size += utf8_size(paragraph) + 1
            check_expansion(size, name, max_bytes)
        notices = []
        if document.has_hidden_text:
            notices.append(Message("{name}: hidden text was left out.", name=name))
        if document.has_pinyin:
            notices.append(Message("{name}: the pinyin above characters was left out.", name=name))
        if any(document.paragraphs(_MARGIN_PARTS)):
            notices.append(
                Message("{name}: headers, footers and comments were left out.", name=name)
            )
    return Extract(_joined(paragraphs), tuple(notices))


class _Document:
    def __init__(self, archive: ZipFile, name: str, max_bytes: int, advance: Advance) -> None:
        self._archive, self._name, self._max_bytes = archive, name, max_bytes
        self._advance, self._parsed, self._size = advance, 0, 0
        self.has_hidden_text = self.has_pinyin = False
        self._parts = self._find_parts()
        kinds = ("styles", *_TEXT_PARTS, *_MARGIN_PARTS)
        paths = [path for kind in kinds for path in self._parts[kind]]
        self._size = sum(archive.getinfo(path).file_size for path in paths)
        check_markup(self._size, name, max_bytes)
        self._hidden_styles = {
            style.get(f"{_W}styleId")
            for path in self._parts["styles"]
            for style in self._elements(path, _STYLE)
            if _is_on(style.find(f"{_W}rPr/{_HIDDEN}"))
        }

    def paragraphs(self, kinds: tuple[str, ...]) -> Iterator[str]:
        for path in (path for kind in kinds for path in self._parts[kind]):
            for element in self._elements(path, _PARAGRAPH, _ROW):
                yield from self._texts(element)

    def _find_parts(self) -> defaultdict[str, list[str]]:
        """Paths by kind, which ends a content type: `…wordprocessingml.footnotes+xml`."""
        parts, stored = defaultdict(list), set(self._archive.namelist())
        for part in self._elements("[Content_Types].xml", "{*}Override"):
            path, content_type = part.get("PartName").lstrip("/"), part.get("ContentType")
            if path in stored and "word" in content_type and "glossary/" not in path:
                parts[content_type.removesuffix("+xml").rpartition(".")[2]].append(path)
        parts["main"] = parts["main"] or ["word/document.xml"]
        return parts

    def _elements(self, path: str, *tags: str) -> Iterator[Any]:
        """Each element with one of these tags, unless it lies in a paragraph. It is then freed."""
        from docx.oxml.parser import element_class_lookup
        from lxml import etree

        parser = etree.XMLPullParser(tag=tags, resolve_entities=False)
        parser.set_element_class_lookup(element_class_lookup)
        held = 0  # bytes parsed since an element was last freed
        with self._archive.open(path) as file:
            while chunk := file.read(_CHUNK):
                self._advance(min(self._parsed / self._size, 1) if self._size else 0)
                self._parsed += len(chunk)
                held += len(chunk)
                check_expansion(held - _CHUNK, self._name, self._max_bytes)
                parser.feed(chunk)
                for _, element in parser.read_events():
                    if next(element.iterancestors(_PARAGRAPH), None) is None:
                        yield element
                        element.getparent().remove(element)
                        held = 0
        parser.close()

    def _texts(self, root: Any) -> Iterator[str]:
        """A paragraph, then its text boxes. Unlike `Paragraph.text`, it has tracked insertions."""
        for unwanted in list(root.iter(*_COPIES, f"{_W}rt")):
            self.has_pinyin |= unwanted.tag == f"{_W}rt"
            unwanted.getparent().remove(unwanted)
        for paragraph in root.iter(_PARAGRAPH):
            shown = []
            may_hide = self._hidden_styles or next(paragraph.iter(_HIDDEN), None) is not None
            for run in paragraph.iter(_RUN):
                if next(run.iterancestors(_PARAGRAPH)) is not paragraph:
                    continue
                text = "".join(map(str, run.iterchildren(*_CHARACTERS)))  # `run.text`, but quick
                if may_hide and self._is_hidden(run, paragraph):
                    self.has_hidden_text |= bool(text.strip())
                else:
                    shown.append(text)
            yield "".join(shown).strip()

    def _is_hidden(self, run: Any, paragraph: Any) -> bool:
        if (switch := run.find(f"{_W}rPr/{_HIDDEN}")) is not None:
            return _is_on(switch)
        styles = self._hidden_styles
        return bool(styles) and (run.style in styles or paragraph.style in styles)


def _is_on(switch: Any) -> bool:
    return switch is not None and switch.get(_VALUE) not in ("0", "false", "off")


def _joined(paragraphs: list[str]) -> str:
    """Hard-wrapped text that was opened in Word has a paragraph for each of its lines."""
    filled = [paragraph for paragraph in paragraphs if paragraph]
    width = sorted(map(len, filled))[len(filled) * 9 // 10] if filled else 0
    broken = sum(len(line) > 0.8 * width and line[-1] not in _SENTENCE_ENDS for line in filled)
    if width in _WRAP_WIDTHS and broken > max(len(filled) / 2, 2):
        return "\n".join(paragraphs).strip()
    return "\n\n".join(filled)

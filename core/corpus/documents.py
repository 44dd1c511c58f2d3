"""A Word document's paragraphs, with those in its tables, text boxes and notes."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

from ..errors import Message, UserError
from .extract import Extract, check_expansion

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Word stores these twice: a text box's copy for older readers, and the old place of moved text.
_COPIES = (
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
    f"{_WORD}moveFrom",
)
_NOTES = ("footnotes", "endnotes")
_MARGINS = ("header", "footer", "comments")
_WRAP_WIDTHS = range(30, 121)
_SENTENCE_ENDS = '.!?:"”’。！？：'


def read_docx(data: bytes, name: str, max_bytes: int) -> Extract:
    import docx

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_expansion(sum(part.file_size for part in archive.infolist()), name, max_bytes)
        document = docx.Document(io.BytesIO(data))
        paragraphs = [*_paragraphs(document.element), *_related(document, _NOTES)]
        has_margins = any(_related(document, _MARGINS))
    except UserError:
        raise
    except Exception as error:  # from the archive, the XML parser or python-docx
        raise UserError(
            "{name} is damaged, or is not a Word document. Save it again as .docx or plain text.",
            name=name,
        ) from error
    notice = Message("{name}: headers, footers and comments were left out.", name=name)
    return Extract(_joined(paragraphs), (notice,) if has_margins else ())


def _joined(paragraphs: list[str]) -> str:
    """Hard-wrapped text that was opened in Word has a paragraph for each of its lines."""
    filled = [paragraph for paragraph in paragraphs if paragraph]
    width = sorted(map(len, filled))[len(filled) * 9 // 10] if filled else 0
    broken = sum(len(line) > 0.8 * width and line[-1] not in _SENTENCE_ENDS for line in filled)
    if width in _WRAP_WIDTHS and broken > max(len(filled) / 2, 2):
        return "\n".join(paragraphs).strip()
    return "\n\n".join(filled)


def _related(document: Any, kinds: tuple[str, ...]) -> Iterator[str]:
    from docx.oxml import parse_xml

    for relation in document.part.rels.values():
        if relation.reltype.endswith(kinds):
            yield from _paragraphs(parse_xml(relation.target_part.blob))


def _paragraphs(root: Any) -> Iterator[str]:
    """Unlike `Document.paragraphs`, this reaches tables, text boxes and tracked insertions."""
    for copy in list(root.iter(*_COPIES)):
        copy.getparent().remove(copy)
    for paragraph in root.iter(f"{_WORD}p"):
        runs = paragraph.iter(f"{_WORD}r")
        own = (run for run in runs if next(run.iterancestors(f"{_WORD}p")) is paragraph)
        yield "".join(run.text for run in own).strip()

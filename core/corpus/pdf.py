"""The text layer of a PDF."""

import io
import re
import unicodedata

from ..errors import Message, UserError
from .extract import Advance, Extract, Interrupted, check_expansion

_PAGE_SHARE = 0.15  # of the limit: a page's drawing commands grow some 70-fold when parsed

# Ligatures (ﬁ), and the radicals (⼀) that fonts map to the same glyph as a character (一).
_LOOK_ALIKE = re.compile(r"[\ufb00-\ufb06\u2f00-\u2fd5]")
_SIMPLIFIED_RADICALS = str.maketrans(
    "⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳",
    "民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
)
_WORD = re.compile(r"[^\W\d_]+")
_BROKEN_WORD = re.compile(r"\b([^\W\d_]+)[-\u2010\xad] ?\n([a-z]+)")


def read_pdf(data: bytes, name: str, max_bytes: int, advance: Advance) -> Extract:
    from pypdf import errors

    try:
        pages = _page_texts(data, name, max_bytes, advance)
    except UserError, Interrupted:
        raise
    except (errors.FileNotDecryptedError, errors.DependencyError) as error:
        raise UserError(
            "{name} is locked with a password. Save a copy without one.", name=name
        ) from error
    except errors.LimitReachedError as error:
        raise _dense(name) from error
    except Exception as error:  # a damaged PDF can make pypdf raise nearly anything
        raise UserError(
            "{name} is damaged, or is not a PDF. Export or download it again.", name=name
        ) from error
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
    return Extract(_as_typed("\n".join(filter(None, pages))), (notice,) if blank else ())


def _page_texts(data: bytes, name: str, max_bytes: int, advance: Advance) -> list[str]:
    from pypdf import PdfReader

    pages = PdfReader(io.BytesIO(data)).pages
    size = 0
    for page in pages:  # unpacking is quick and extracting is slow, so refuse before extracting
        contents = page.get_contents()
        page_size = 0 if contents is None else len(contents.get_data())
        size += page_size
        check_expansion(size, name, max_bytes)
        if page_size > _PAGE_SHARE * max_bytes:
            raise _dense(name)
    texts: list[str] = []
    size = 0
    for page in pages:
        advance(len(texts) / len(pages))
        texts.append(page.extract_text().strip())
        size += len(texts[-1].encode(errors="replace"))
        check_expansion(size, name, max_bytes)
    return texts


def _dense(name: str) -> UserError:
    return UserError(
        "{name} is too large: a part of it expands too far to read. Save it as plain text.",
        name=name,
    )


def _as_typed(text: str) -> str:
    """Undo typesetting: look-alike glyphs, and words broken at the end of a line."""
    if "们" in text or "这" in text:  # simplified Chinese, where this radical is not 戶
        text = text.replace("⼾", "户")
    text = _LOOK_ALIKE.sub(lambda glyph: unicodedata.normalize("NFKC", glyph[0]), text)
    text = text.translate(_SIMPLIFIED_RADICALS)
    words = set(_WORD.findall(_BROKEN_WORD.sub(" ", text).lower()))

    def mend(broken: re.Match[str]) -> str:
        # "well-known" keeps its hyphen, as both halves are words and "wellknown" is not.
        head, tail = broken.groups()
        is_compound = {head.lower(), tail} <= words and (head + tail).lower() not in words
        return f"{head}-{tail}" if is_compound else head + tail

    return _BROKEN_WORD.sub(mend, text)

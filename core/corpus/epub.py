"""An EPUB book: a zip of XHTML chapters, and a list (the spine) that gives their order."""

import io
import posixpath
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

from ..errors import Message, UserError
from .archives import unzip
from .extract import Advance, Extract, check_expansion, check_markup, refusing, too_dense, utf8_size
from .markup import html_text
from .plain import decode

_LARGEST_LIST = 5_000_000  # bytes of XML that lists a book's files
_ENCRYPTION = "META-INF/encryption.xml"


def read_epub(data: bytes, name: str, max_bytes: int, advance: Advance) -> Extract:
    damaged = UserError("{name} is damaged, or is not an EPUB book. Download it again.", name=name)
    with refusing(damaged), ZipFile(io.BytesIO(data)) as book:
        paths = _chapters(book, name)
        if not _encrypted(book, name).isdisjoint(paths):
            raise UserError(
                "{name} is copy-protected (DRM), so its text cannot be read. Use a copy without "
                "protection.",
                name=name,
            )
        check_markup(sum(book.getinfo(path).file_size for path in paths), name, max_bytes)
        chapters: list[str] = []
        notices = [Message("{name}: tags, pictures and menus were left out.", name=name)]
        size = 0
        for path in paths:
            advance(len(chapters) / len(paths))
            page, _ = decode(unzip(book, book.getinfo(path)), f"{name}/{path}", None)
            chapters.append(html_text(page.text))
            notices += page.notices
            size += utf8_size(chapters[-1])
            check_expansion(size, name, max_bytes)
    return Extract("\n\n".join(filter(None, chapters)), tuple(notices))


def _chapters(book: ZipFile, name: str) -> list[str]:
    """Their paths in reading order, without the table of contents."""
    container = _parse(book, "META-INF/container.xml", name)
    package_path = container.findall(".//{*}rootfile")[0].attrib["full-path"]
    package, folder = _parse(book, package_path, name), posixpath.dirname(package_path)
    pages = {
        item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.attrib["href"])))
        for item in package.iterfind(".//{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    spine = (entry.get("idref") for entry in package.iterfind(".//{*}itemref"))
    return list(dict.fromkeys(pages[entry] for entry in spine if entry in pages))


def _encrypted(book: ZipFile, name: str) -> set[str]:
    """A book without protection may still have its fonts among these."""
    if _ENCRYPTION not in book.namelist():
        return set()
    references = _parse(book, _ENCRYPTION, name).iterfind(".//{*}CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}


def _parse(book: ZipFile, path: str, name: str) -> ElementTree.Element:
    if book.getinfo(path).file_size > _LARGEST_LIST:
        raise too_dense(name)
    return ElementTree.fromstring(unzip(book, book.getinfo(path)))

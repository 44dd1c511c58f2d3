"""HTML, Markdown and XML as a reader sees them: the text, in paragraphs, without the markup."""

import html
import re
from collections.abc import Iterator
from itertools import batched
from typing import Any
from xml.etree import ElementTree

from ..errors import Message, UserError
from .extract import Advance, Extract

# `rt` is the pinyin above a character, and `noteref` the number of a footnote.
_NOT_TEXT = (
    "script, style, template, noscript, svg, iframe, select, nav, rt, rp, annotation, [hidden], "
    "[role=navigation], [style*='display:none'], [style*='display: none'], [role=doc-noteref], "
    r"[role=doc-pagebreak], [epub\:type~=noteref], [epub\:type~=pagebreak], .pagenum"
)
_BLOCKS = (
    "p, div, h1, h2, h3, h4, h5, h6, li, dt, dd, td, th, caption, blockquote, pre, hr, section, "
    "article, aside, header, footer, main, figure, figcaption, address, summary, center, button"
)
_LINE, _PARAGRAPH = "\u2028", "\u2029"  # these survive while other white space is collapsed
_SPACES = re.compile(r"[\t\n\f\r][ \t\n\f\r]*| [ \t\n\f\r]+")
_WRAP_IN_CHINESE = re.compile(r"\n(?<=[\u3001-\u9fff\uff00-\uffef]\n)[ \t]*(?=[\u3001-\u9fff])")
_LINE_BREAK = re.compile(f" ?{_LINE} ?")
# In XHTML `<title/>` is empty. An HTML parser would read the rest of the file as its content.
_SELF_CLOSED = re.compile(r"<(title|script|style|textarea|iframe|a|span|div)\b([^<>]*)/>")
_TAG = re.compile(
    r"<(?:br|hr|p|img(?=\s)|a(?=\s))(?:\s+[\w-]+=[^<>]*)?\s*/?>"
    r"|</(?:p|div|span|a|b|i|u|em|strong|li|h[1-6]|font|blockquote|pre|code|td)>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]\w{1,30});")
_FRONT_MATTER = re.compile(r"\A---\n[\w-]+:.*\n(?:.*\n){0,100}?---\n|\A\+\+\+\n(?s:.*?)\n\+\+\+\n")
_FOOTNOTE_MARK = re.compile(r"\[\^\d+\]:?")
# CommonMark does not see emphasis in **重点：**正文, where no space follows the punctuation.
_CHINESE_BOLD = re.compile(r"\*\*([^*\n]*[\u3001-\u9fff\uff00-\uffef][^*\n]*)\*\*")


def read_html(text: str, name: str) -> Extract:
    notice = Message("{name}: tags, scripts, menus and hidden text were left out.", name=name)
    return Extract(html_text(text), (notice,))


def html_text(page: str) -> str:
    """
    >>> html_text("<p>The <b>fox</b>\\n ran.<script>go()</script></p><p>It&nbsp;hid.</p>")
    'The fox ran.\\n\\nIt hid.'
    """
    from selectolax.lexbor import LexborHTMLParser

    body = LexborHTMLParser(_SELF_CLOSED.sub(r"<\1\2></\1>", page)).body
    if body is None:
        return ""
    for node in reversed(body.css(f":is({_NOT_TEXT})")):  # a plain list would yield a node twice
        if node.tag != "body":  # a script reveals a hidden body once the page has loaded
            node.decompose()
    for node in body.css("br"):
        node.insert_after(_LINE)
    for node in body.css(_BLOCKS):
        node.insert_before(_PARAGRAPH)
        node.insert_after(_PARAGRAPH)
    for node in reversed(body.css("pre")):
        node.replace_with(node.text().replace("\n", _LINE).replace(" ", "\xa0"))
    text = _SPACES.sub(" ", _WRAP_IN_CHINESE.sub("", body.text()))
    paragraphs = _LINE_BREAK.sub("\n", text).replace("\xa0", " ").split(_PARAGRAPH)
    return "\n\n".join(filter(None, map(str.strip, paragraphs)))


def without_html(cell: str) -> str:
    """A table that was scraped from the web has tags and entities in its cells.

    >>> without_html("Fish &amp; chips.<br />Good."), without_html("a<b and c>d, R&D")
    ('Fish & chips.\\nGood.', 'a<b and c>d, R&D')
    """
    if "&" in cell:
        cell = _ENTITY.sub(lambda it: html.unescape(f"&{it[1]};").replace("\xa0", " "), cell)
    if "<" in cell and _TAG.search(cell):
        return html_text(cell.replace("&", "&amp;").replace("\n", "<br>"))
    return cell


def read_markdown(text: str, name: str, advance: Advance) -> Extract:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    block_parser = MarkdownIt("commonmark").enable("table").disable("inline")
    references: dict[str, Any] = {}
    blocks = block_parser.parse(_FOOTNOTE_MARK.sub("", _FRONT_MATTER.sub("", text)), references)
    page = []
    # Links and emphasis are parsed a batch at a time, which saves memory and lets Stop work.
    for number, batch in enumerate(batched(blocks, 500, strict=False)):
        advance(500 * number / len(blocks))
        tokens = [
            parser.parseInline(it.content, references)[0] if it.type == "inline" else it
            for it in batch
        ]
        page.append(parser.renderer.render(tokens, parser.options, references))
    plain = _CHINESE_BOLD.sub(r"\1", html_text("".join(page)))
    if plain.split() == text.split():
        return Extract(text)
    notice = Message(
        "{name}: Markdown's signs, images and the addresses of links were left out.", name=name
    )
    return Extract(plain, (notice,))


def read_xml(text: str, name: str) -> Extract:
    try:
        paragraphs = list(_xml_paragraphs(ElementTree.fromstring(text.lstrip())))
    except ElementTree.ParseError as error:
        raise UserError(
            "{name} is not valid XML at line {line:,}. Mend it there, or rename the file to "
            ".html to have it read leniently.",
            name=name,
            line=error.position[0],
        ) from error
    notice = Message("{name}: XML tags and their attributes were left out.", name=name)
    return Extract("\n\n".join(filter(None, paragraphs)), (notice,))


def _xml_paragraphs(root: ElementTree.Element) -> Iterator[str]:
    """An element with text of its own is a paragraph, together with the elements inside it."""
    waiting = [root]
    while waiting:
        element = waiting.pop()
        if any(own and own.strip() for own in (element.text, *(it.tail for it in element))):
            yield without_html("".join(element.itertext()).strip())
        else:
            waiting.extend(reversed(element))

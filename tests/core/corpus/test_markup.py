import pytest

from core.corpus import read_corpus
from core.errors import UserError

FOX, HEN = "The fox ran home.", "The hen slept late."
TALE = f"{FOX}\n\n{HEN}"


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        (
            "a.html",
            "<title>Site</title><style>p{color:red}</style><nav><a>Menu</a></nav>"
            "<p>The <b>f</b>ox\n  ran home.<script>go()</script><p hidden>Secret"
            "<div><!-- a note -->The hen slept&nbsp;late.<svg><text>Logo</text></svg></div>",
        ),
        ("a.htm", f"<body hidden><table><tr><td>{FOX}<td>{HEN}</table>"),
        ("a.txt", f"<!DOCTYPE html><ul><li>{FOX}<li>{HEN}</ul>"),
        ("a.xhtml", f'<html><head><script src="a.js"/></head><body>{FOX}<br/><br/>{HEN}'),
        (
            "a.md",
            "---\ntitle: A tale\n---\n# The [fox](https://example.org) ran **home**.\n\n"
            "![A barn](barn.png)\n\n> The [hen][1] slept _late_.[^2]\n\n[1]: https://example.org",
        ),
        ("a.markdown", f"| {FOX} |\n|---|\n| `The hen` slept ~~late~~. |"),
        ("a.xml", f'<a><b id="1">The <i>fox</i> ran home.</b><b><![CDATA[{HEN}]]></b></a>'),
        ("a.csv", f'review,label\n"{FOX}<br /><br />The hen slept&nbsp;late.",1\n'),
        ("a.json", f'["<p>{FOX}</p>", "The hen slept&amp;#32;late."]'),
    ],
)
def test_markup_is_left_out_with_a_notice(name, saved):
    corpus = read_corpus(saved.encode(), name)
    assert corpus.text == TALE
    assert any("left out" in str(notice) for notice in corpus.notices)


@pytest.mark.parametrize(
    ("name", "saved", "text"),
    [
        ("a.html", "我去<ruby>学<rp>(</rp><rt>xué</rt></ruby>\n  校看书。", "我去学校看书。"),
        ("a.html", "Go<pre>if a &lt; b:\n    stop</pre>", "Go\n\nif a < b:\n    stop"),
        ("a.md", "**重点：**我们去学校。", "重点：我们去学校。"),
        ("a.md", "a_b and 2 * 3\n*are* kept\0", "a_b and 2 * 3\nare kept"),
        ("a.csv", "text\nI <3 R&D when a<b and c>d &copy", "I <3 R&D when a<b and c>d &copy"),
    ],
)
def test_what_a_reader_sees_is_kept(name, saved, text):
    assert read_corpus(saved.encode(), name, encoding="utf-8").text == text


def test_broken_xml_names_its_line():
    with pytest.raises(UserError, match="not valid XML at line 2"):
        read_corpus(b"<a>Some words\n</b>", "a.xml")


def test_a_picture_inside_a_page_does_not_count_against_the_limit():
    page = f'<p>{FOX}<img src="data:image/png;base64,{"A" * 5000}"><p>{HEN}'
    assert read_corpus(page.encode(), "a.html", max_bytes=1000).text == TALE


def test_a_books_chapters_come_in_reading_order(epub):
    note = '<a epub:type="noteref">1</a>'
    chapters = {"nav.xhtml": "Contents", "z 1.xhtml": f"<p>{FOX}{note}</p>", "a.xhtml": HEN}
    data = epub(chapters, {"book/cover.jpg": bytes(100_000)})
    assert read_corpus(data, "a.epub", max_bytes=1000).text == TALE


def test_a_protected_book_is_refused_but_not_one_with_a_protected_font(epub):
    def book(path):
        listed = f'<encryption xmlns="urn:e"><CipherReference URI="book/{path}"/></encryption>'
        return epub({"a.xhtml": FOX}, {"META-INF/encryption.xml": listed})

    assert read_corpus(book("font.otf"), "a.epub").text == FOX
    with pytest.raises(UserError, match="copy-protected"):
        read_corpus(book("a.xhtml"), "a.epub")


@pytest.mark.parametrize("repeats", [100, 10_000])
def test_the_limit_holds_for_a_books_text(epub, repeats):
    with pytest.raises(UserError, match="expands to more than the limit"):
        read_corpus(epub({"a.xhtml": FOX * repeats}), "a.epub", max_bytes=1000)

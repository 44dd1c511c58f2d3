import json
import re
import tomllib
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from core.errors import UserError
from core.pictures import report as reports
from core.pictures.player import bundle
from core.pictures.player.document import Drawing
from core.pictures.report import Entry, Report

MARKUP = '</p></title><script>alert(1)</script><img src=x onerror="alert(1)">&amp;'
STILL = "data:image/png;base64,AAAA"


def report_of(*titles):
    return Report(tuple(Entry(title, (title,)) for title in titles))


def titles(report):
    return "".join(entry.title for entry in report.entries)


def test_entries_move_go_and_take_notes():
    report = report_of(*"abc")
    assert titles(report.moving(2, 1)) == "acb"
    assert titles(report.moving(0, -1)) == titles(report.moving(2, 3)) == "abc"
    assert titles(report.removing(1)) == "ac"
    assert [entry.note for entry in report.noting(1, "why").entries] == ["", "why", ""]


def test_text_stays_text_wherever_it_stands():
    parts = (MARKUP, ((MARKUP,), (MARKUP,)), Drawing.of(MARKUP, b""))
    report = Report((Entry(MARKUP, parts, MARKUP, MARKUP, MARKUP),) * 3, MARKUP)
    page = LexborHTMLParser(report.html())
    assert len(page.css("script")) == 1
    assert not page.css("img")
    for selector in ["title", "h1", "nav a", ".note", ".origin", "summary", "th", "td"]:
        assert page.css_first(selector).text() == MARKUP


def test_the_stored_form_comes_back_whole():
    parts = (Drawing.of("tree", b"\x00\xff", STILL), "西游记", (("a", "b"), ("1", "2")))
    report = Report((Entry("Tree", parts, "note", "origin", "holds"),), "Mine")
    assert Report.from_bytes(report.to_bytes()) == report


def stored(**changes):
    entry = {"title": "", "note": "", "origin": "", "holds": "", "parts": []} | changes
    return json.dumps({"version": 1, "title": "", "entries": [entry]}).encode()


def test_a_view_that_this_release_lacks_is_shown_as_its_image():
    part = {"view": "../gone*", "packed": "", "still": STILL}
    page = LexborHTMLParser(Report.from_bytes(stored(parts=[part])).html())
    assert page.css_first(".fallback img").attributes["src"] == STILL


def test_a_stored_image_cannot_be_an_address():
    part = {"view": "tree", "packed": "", "still": "image.png"}
    assert Report.from_bytes(stored(parts=[part])).entries[0].parts[0].still == ""


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xff",
        b"[]",
        b"[" * 10**5,
        stored(note=3),
        stored(note="\ud800"),
        stored(parts=[{}]),
        stored(parts=[[1]]),
    ],
    ids=range(8),
)
def test_a_damaged_report_is_refused(data):
    with pytest.raises(UserError, match="damaged"):
        Report.from_bytes(data)


def test_a_newer_report_asks_for_an_upgrade():
    with pytest.raises(UserError, match="Upgrade"):
        Report.from_bytes(b'{"version": 2}')


def test_a_full_report_refuses_another_entry():
    with pytest.raises(UserError, match="remove some"):
        report_of(*"a" * reports.MAX_ENTRIES).adding(Entry("", ()))
    with pytest.raises(UserError, match="remove some"):
        Report().adding(Entry("", ("a" * reports.MAX_BYTES,)))


def test_a_file_has_the_apps_colours():
    config = tomllib.loads(
        (Path(__file__).parents[3] / ".streamlit/config.toml").read_text("utf-8")
    )
    themes = [*config["theme"]["light"].values(), *config["theme"]["dark"].values()]
    assert re.findall(r"--st-[a-z-]+: (#\w+)", bundle.joined(["document"], ".css")) == themes


def test_no_script_or_style_can_end_its_element_early():
    sources = [bundle.runtime(), *map(bundle.script, bundle.views())]
    assert not re.search(r"</script|<!--", "".join(sources), re.IGNORECASE)

"""The lecture tour as one HTML file. The real pages run, with no browser, and are read off."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser
from streamlit.testing.v1 import AppTest
from streamlit.testing.v1.element_tree import Block, Dataframe, Element

from core.errors import UserError
from core.locales import speaking, tr
from core.pictures.contents import holds
from core.pictures.player.document import Drawing
from core.pictures.record import pack, unpack_header
from core.pictures.report import Entry, Part, Report, Table
from ui.frame import charts
from ui.frame.lessons import apply_card, find_card
from ui.frame.pages import PAGES
from ui.frame.settings import LANGUAGE
from ui.frame.text import md
from ui.frame.tour import TOUR_STOPS
from ui.frame.workspace import Workspace

_APP = Path(__file__).parents[2] / "app.py"
_SECONDS_A_PAGE = 1800
# The keys of the containers that hold the frame and the controls, which a file has no use for.
_CONTROLS = re.compile(r"-(bar|heading|banners|picker|request|outcome|sentence|row-.*)$")
_PICTURE = re.compile(r"-(player|buttons)-")  # the keys in player.py and charts.py


def write_tour(
    path: Path, *, language: str = "en", on_stop: Callable[[str], None] | None = None
) -> None:
    """`on_stop` hears each stop's title as it is done. `ui.trail` must have been imported."""
    with speaking(language):
        if path.is_dir() or not path.parent.is_dir():
            raise UserError("“{path}” is not a file in an existing folder.", path=str(path))
        report = Report(title=tr("Token Trail: the lecture tour"))
        for name in TOUR_STOPS:
            report = report.adding(entry := stop_entry(name, language))
            if on_stop is not None:
                on_stop(entry.title)
        about = tr(
            "Press play under a picture, or drag its slider. The settings are fixed in this file. "
            "Where a note asks you to change one or to look something up, or to use your own "
            "text, run Token Trail."
        )
        try:
            path.write_text(report.html(about), "utf-8")
        except OSError as error:
            raise UserError(
                "Could not write “{path}”: {cause}", path=str(path), cause=error.strerror
            ) from error


def stop_entry(name: str, language: str) -> Entry:
    """What the card called "page.code" puts on the screen."""
    card, page = find_card(name), PAGES[name.partition(".")[0]]
    assert card is not None
    workspace = Workspace()  # it waits for its jobs, so one run finishes the page
    workspace.set(LANGUAGE, language)
    apply_card(workspace, name)
    app = AppTest.from_file(_APP, default_timeout=_SECONDS_A_PAGE)
    app.session_state.workspace = workspace
    app.switch_page(page.script).run()
    for failure in (*app.exception, *app.error):
        raise UserError("The stop “{stop}” failed: {cause}", stop=card.title, cause=failure.value)
    elements = list(_shown(app.main))
    parts = tuple(part for element in elements for part in _parts(element))
    views = [part.view for part in parts if isinstance(part, Drawing)]
    title = tr("{name}: {value}", name=page.title, value=_plain(md(card.title)))
    origin = next((frame["origin"] for frame in map(_frame, elements) if frame), "")
    held = holds(views, passages=any(not isinstance(part, Drawing) for part in parts))
    return Entry(title, parts, _plain(md(card.notice)), origin, held)


def _shown(block: Block) -> Iterator[Element]:
    for child in block.children.values():
        if not isinstance(child, Block):
            yield child
            if isinstance(child, Dataframe) and child.proto.editing_mode:
                return  # what follows says how to edit it
        elif child.type in ("flex_container", "column") and not _CONTROLS.search(_key(child)):
            yield from _shown(child)


def _key(block: Block) -> str:
    return str(getattr(block.proto, "id", ""))


def _parts(element: Element) -> list[Part]:
    proto = element.proto
    if isinstance(element, Dataframe):
        return [_table(element)]
    match element.type:
        case "bidi_component" if "cue" in (frame := _frame(element)):
            return [Drawing.of(frame["name"], proto.bytes)]
        case "plotly_chart":
            chart = charts.as_picture(json.loads(proto.spec))
            return [Drawing.of(chart.view, pack(chart.frame("")) + chart.record)]
        case "markdown" | "caption" | "info" | "success" | "warning":
            return [text] if (text := _plain(proto.body)) else []
        case "html":
            return [*_paragraphs(proto.body)]
    return []


def _frame(element: Element) -> dict[str, Any]:
    """What a player or a chart's buttons are sent. Both get the line that names the settings."""
    is_ours = element.type == "bidi_component" and _PICTURE.search(element.proto.id)
    return unpack_header(element.proto.bytes) if is_ours else {}


def _table(element: Dataframe) -> Table:
    frame, columns = element.value, json.loads(element.proto.columns or "{}")
    heading = tuple(columns.get(name, {}).get("label") or name for name in frame.columns)
    return (heading, *(tuple(map(str, row)) for row in frame.itertuples(index=False)))


def _plain(markdown: str) -> str:
    without_icons = re.sub(r":material/\w+:", "", markdown)
    return "\n".join(_paragraphs(MarkdownIt(options_update={"html": False}).render(without_icons)))


def _paragraphs(html: str) -> list[str]:
    """One for each outermost element. Boxes inside it become its lines."""
    page = LexborHTMLParser(html)
    for node in page.css("style, script, #preview"):  # Home's preview is the corpus itself
        node.decompose()
    for node in page.css("div div"):
        node.insert_before("\n")
    for node in page.css("b"):  # a figure that the style sheet sets above its name
        node.insert_after(" ")
    assert page.body is not None
    return [text for node in page.body.iter() if (text := node.text().strip())]

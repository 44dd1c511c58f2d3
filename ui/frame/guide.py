"""A page's lesson, and the banner of the card that is being tried."""

from collections.abc import Sequence

import streamlit as st

from core.locales import tr
from ui.frame import concepts, dialogs
from ui.frame.card import Card, Lesson
from ui.frame.lesson_settings import LEFT_TOUR
from ui.frame.lessons import apply_card, find_card, leave_card, lesson, page_of, source, tour_stop
from ui.frame.pages import PAGES
from ui.frame.session import current_workspace
from ui.frame.settings import CARD, TOUR
from ui.frame.text import md
from ui.frame.tour import TOUR_STOPS
from ui.frame.workspace import Workspace


def open_guide(page: str) -> None:
    title = md("Guide: {page}", page=PAGES[page].title)
    st.dialog(title, width="medium", position="right", on_dismiss=dialogs.close)(_guide)(page)


def start_tour_button(workspace: Workspace, key: str) -> None:
    """It starts the tour, or returns to the stop at which the visitor left it."""
    stop = tour_stop(workspace)
    if stop in TOUR_STOPS:
        label = md("Return to the tour, stop {number}", number=list(TOUR_STOPS).index(stop) + 1)
    else:
        stop = next(iter(TOUR_STOPS))
        label = md("Take the {minutes}-minute lecture tour", minutes=sum(TOUR_STOPS.values()))
    if st.button(label, icon=":material/co_present:", key=key, type="tertiary"):
        _go(workspace, stop, on_tour=True)


def apply_again(workspace: Workspace) -> None:
    """A card's preset may depend on the language."""
    if find_card(name := workspace.get(CARD)):
        own_text = workspace.card_is_on_own_text
        apply_card(workspace, name, on_tour=workspace.get(TOUR), own_text=own_text)


def banner(workspace: Workspace, page: str) -> None:
    name = workspace.get(CARD)
    if (card := find_card(name)) is None:
        return
    on_tour = workspace.get(TOUR) and name in TOUR_STOPS
    is_here = page == page_of(name)  # its claim is about its own page's picture
    with st.container(horizontal=True, vertical_alignment="center", key="card"):
        with st.container(key="card-text"):
            if is_here:
                st.markdown(f"**{md(card.title)}** &ensp; {md(card.notice)}")
            else:
                st.markdown(md("These are the settings of the card “{title}”.", title=card.title))
        if not is_here and st.button(tr("Return to the card"), type="primary", key="to-card"):
            _go(workspace, name, on_tour=on_tour, own_text=workspace.card_is_on_own_text)
        if on_tour:
            _tour_buttons(workspace, name)
        elif workspace.get(LEFT_TOUR):
            start_tour_button(workspace, "tour-from-card")
        st.button(
            tr("Back to my settings"), icon=":material/undo:", on_click=leave_card, args=[workspace]
        )


def _guide(page: str) -> None:
    workspace, guide = current_workspace(), lesson(page)
    st.markdown(md(guide.idea))
    for card in guide.cards:
        _card(workspace, f"{page}.{card.code}", card)
    st.latex(guide.formula)
    st.caption(md(guide.formula_in_words))
    if st.toggle(tr("Show the code")):
        _code(guide)
    if st.toggle(tr("Index of concepts")):
        with st.container(horizontal=True, gap="xsmall", key="concepts"):
            for number, (term, name) in enumerate(concepts.index()):
                if st.button(term, key=f"concept-{number}"):
                    _go(workspace, name)
    start_tour_button(workspace, "tour-from-guide")


def _card(workspace: Workspace, name: str, card: Card) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{md(card.title)}**  \n{md(card.notice)}", width="stretch")
        with st.container(width="content", gap="xsmall", horizontal_alignment="center"):
            if st.button(tr("Try this"), key=f"try-{card.code}", type="primary"):
                _go(workspace, name)
            offered = card.any_text and workspace.has_own_text
            if offered and st.button(tr("Try on my text"), key=f"own-{card.code}", type="tertiary"):
                _go(workspace, name, own_text=True)


def _code(guide: Lesson) -> None:
    _sources(guide.code)
    if guide.why_fast is not None:
        st.markdown(md(guide.why_fast))
        if st.toggle(tr("Show the fast version, which the app runs")):
            _sources(guide.fast)


def _sources(names: Sequence[str]) -> None:
    for name in names:
        st.caption(f"`{name}`")
        st.code(source(name))


def _tour_buttons(workspace: Workspace, name: str) -> None:
    stops = list(TOUR_STOPS)
    index = stops.index(name)
    where = {"number": index + 1, "count": len(stops), "minutes": TOUR_STOPS[name]}
    with st.popover(md("{number} of {count} · {minutes} min", **where), key=f"stops-{index}"):
        for number, stop in enumerate(stops, 1):
            card = find_card(stop)
            assert card is not None
            label = f"{number}\\. {md(card.title)}"
            if st.button(label, key=f"stop-{number}", type="tertiary", disabled=stop == name):
                _go(workspace, stop, on_tour=True)
    # Each stop has its own buttons, so a second click on one that has gone moves no further.
    if st.button(tr("Previous"), key=f"before-{index}", disabled=index == 0):
        _go(workspace, stops[index - 1], on_tour=True)
    if st.button(tr("Next"), key=f"after-{index}", disabled=name == stops[-1], type="primary"):
        _go(workspace, stops[index + 1], on_tour=True)


def _go(workspace: Workspace, name: str, *, on_tour: bool = False, own_text: bool = False) -> None:
    dialogs.close()
    apply_card(workspace, name, on_tour=on_tour, own_text=own_text)
    st.switch_page(PAGES[page_of(name)].script, query_params=workspace.address())

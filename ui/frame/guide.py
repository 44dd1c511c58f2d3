"""A page's lesson, and the banner of the card that is being tried."""

import streamlit as st

from core.locales import tr
from ui.frame import dialogs
from ui.frame.lessons import apply_card, find_card, lesson, source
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
    label = md("Take the {minutes}-minute lecture tour", minutes=sum(TOUR_STOPS.values()))
    if st.button(label, icon=":material/co_present:", key=key, type="tertiary"):
        _go(workspace, next(iter(TOUR_STOPS)), on_tour=True)


def apply_again(workspace: Workspace) -> None:
    """A card's preset may depend on the language."""
    if find_card(workspace.get(CARD)):
        apply_card(workspace, workspace.get(CARD), on_tour=workspace.get(TOUR))


def banner(workspace: Workspace) -> None:
    name = workspace.get(CARD)
    if (card := find_card(name)) is None:
        return
    with st.container(horizontal=True, vertical_alignment="center", key="card"):
        with st.container(key="card-text"):
            st.markdown(f"**{md(card.title)}** &ensp; {md(card.notice)}")
        if workspace.get(TOUR) and name in TOUR_STOPS:
            _tour_buttons(workspace, name)
        st.button(
            tr("Back to my settings"), icon=":material/undo:", on_click=workspace.leave_lesson
        )


def _guide(page: str) -> None:
    workspace, guide = current_workspace(), lesson(page)
    st.markdown(md(guide.idea))
    for card in guide.cards:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{md(card.title)}**  \n{md(card.notice)}", width="stretch")
            if st.button(tr("Try this"), key=f"try-{card.code}", type="primary"):
                _go(workspace, f"{page}.{card.code}")
    st.latex(guide.formula)
    st.caption(md(guide.formula_in_words))
    if st.toggle(tr("Show the code")):
        for name in guide.code:
            st.caption(f"`{name}`")
            st.code(source(name))
    start_tour_button(workspace, "tour-from-guide")


def _tour_buttons(workspace: Workspace, name: str) -> None:
    stops = list(TOUR_STOPS)
    index = stops.index(name)
    where = {"number": index + 1, "count": len(stops), "minutes": TOUR_STOPS[name]}
    st.caption(md("{number} of {count} · {minutes} min", **where), width="content")
    if st.button(tr("Previous"), disabled=index == 0):
        _go(workspace, stops[index - 1], on_tour=True)
    if st.button(tr("Next"), disabled=index == len(stops) - 1, type="primary"):
        _go(workspace, stops[index + 1], on_tour=True)


def _go(workspace: Workspace, name: str, *, on_tour: bool = False) -> None:
    dialogs.close()
    apply_card(workspace, name, on_tour=on_tour)
    st.switch_page(PAGES[name.partition(".")[0]].script, query_params=workspace.address())

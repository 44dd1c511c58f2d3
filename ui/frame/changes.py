"""Tells a visitor's change to a widget from a mere echo of its value."""

from collections.abc import Callable


def when_changed[Value](
    read: Callable[[], Value], shown: Value, act: Callable[[Value], None]
) -> Callable[[], None]:
    """A widget's callback, which acts only if `read()` has moved on from what was shown.

    A request can leave the browser before a run removes a widget, and arrive after. Streamlit then
    calls that widget's callback with its old value, which would undo whatever the run had changed.
    """

    def callback() -> None:
        nonlocal shown
        if (value := read()) != shown:
            shown = value
            act(value)

    return callback

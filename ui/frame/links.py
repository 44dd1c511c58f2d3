"""Settings as text, and what of them a link may hold."""

from collections.abc import Mapping
from typing import Any

from ui.frame import registry
from ui.frame.kinds import Choice, Flag, Number, Setting
from ui.frame.settings import DIGEST, PINNED, UPLOAD, Values

# Enough to notice another file, and too few to tell anyone which file it is.
_DIGITS_OF_DIGEST = 4


def write(values: Values) -> dict[str, str]:
    return {setting.key: setting.write(value) for setting, value in values.items()}


def read(written: Mapping[str, str]) -> tuple[Values, list[Setting[Any]]]:
    """The values, and the settings whose value is not allowed. Unknown keys are passed over."""
    values, unsuited = {}, []
    for key, text in written.items():
        if setting := registry.SETTINGS.get(key):
            try:
                values[setting] = setting.parse(text)
            except ValueError:
                unsuited.append(setting)
    return values, unsuited


def may_quote(setting: Setting[Any]) -> bool:
    """Whether its value can be a piece of the corpus: a sentence, a prompt, a word, a merge."""
    return setting.per_corpus and not isinstance(setting, Number | Choice | Flag)


def quotations(values: Values) -> Values:
    """The values that may hold words of a visitor's own text."""
    if not values.get(UPLOAD):
        return {}
    return {setting: value for setting, value in values.items() if may_quote(setting)}


def public(values: Values, *, with_text: bool = False) -> Values:
    """What a link holds. Words of an upload are in it only `with_text`."""
    left_out = {} if with_text else quotations(values)
    shown = {setting: value for setting, value in values.items() if setting not in left_out}
    if DIGEST in shown:
        shown[DIGEST] = shown[DIGEST][:_DIGITS_OF_DIGEST]
    if PINNED in shown:
        shown[PINNED] = public(shown[PINNED])
    return shown

"""Messages as data, so that the pages can translate and escape them."""

from collections.abc import Mapping
from string import Formatter


class _PluralFormatter(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        one, bar, many = format_spec.partition("|")
        if not bar:
            return format(value, format_spec)
        return one if str(value) == "1" else many


# `str.format`, in which `{count:word|words}` also chooses a form. `draw.js` does the same.
format_template = _PluralFormatter().format


class Message:
    """An English `str.format` template and its parameters.

    >>> str(Message("Stopped after {count:,} merges.", count=1200))
    'Stopped after 1,200 merges.'
    >>> str(Message("{count:,} {count:pair is|pairs are} left.", count=1))
    '1 pair is left.'

    A parameter may itself be a Message. The template must be a literal: the translation
    test finds it by reading the source.
    """

    def __init__(self, template: str, /, **params: object) -> None:
        self.template = template
        self.params: Mapping[str, object] = params

    def __str__(self) -> str:
        return format_template(self.template, **self.params)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.template)


class UserError(Exception):
    """Something the user can mend. The message names the cause and the mend."""

    def __init__(self, template: str, /, **params: object) -> None:
        super().__init__(template)
        self.message = Message(template, **params)

    def __str__(self) -> str:
        return str(self.message)

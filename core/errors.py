"""Messages as data, so that the pages can translate and escape them."""

from collections.abc import Mapping


class Message:
    """An English `str.format` template and its parameters.

    >>> str(Message("Stopped after {count:,} merges.", count=1200))
    'Stopped after 1,200 merges.'

    A parameter may itself be a Message. The template must be a literal: the translation
    test finds it by reading the source.
    """

    def __init__(self, template: str, /, **params: object) -> None:
        self.template = template
        self.params: Mapping[str, object] = params

    def __str__(self) -> str:
        return self.template.format(**self.params)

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

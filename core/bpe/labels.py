"""Tokens as they are shown: spaces, line ends and parts of characters all become visible."""

from .alphabet import Unit

END_OF_WORD_LABEL = "</w>"
UNKNOWN_LABEL = "<unk>"

_SIGNS = {" ": "␣", "\n": "↵", "\t": "⇥"}


def label_of(spelling: bytes, unit: Unit) -> str:
    r"""b" the" is `␣the` in byte mode, b"the " is `the</w>`, and b"\xe5\xad" is `<E5><AD>`."""
    if unit == "char" and spelling.endswith(b" "):
        return label_of(spelling[:-1], unit) + END_OF_WORD_LABEL
    text = spelling.decode("utf-8", "surrogateescape")
    if spelling.isascii() and text.isprintable():
        return text.replace(" ", _SIGNS[" "])
    return "".join(map(_visible, text))


def _visible(character: str) -> str:
    if character in _SIGNS:
        return _SIGNS[character]
    # A typed ␣ must not pass for a space, nor a typed � for a decoding fault.
    if character.isprintable() and character not in "␣↵⇥\ufffd":
        return character
    return "".join(f"<{byte:02X}>" for byte in character.encode("utf-8", "surrogateescape"))

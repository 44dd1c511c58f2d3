"""Translated text for places that read Markdown, with the user's own text left as typed."""

import re

from core.errors import Message
from core.locales import fill

_PLAIN_WORDS = re.compile(r"(?!.*www\.)[^\W_](?:[^\W_]|[ ,.'’，。、]|(?<=[^\W_])-(?=[^\W_]))*")


def md(text: str | Message, /, **params: object) -> str:
    """Translate, for places that read Markdown. String parameters appear as typed."""
    return fill(text if isinstance(text, Message) else Message(text, **params), verbatim)


def verbatim(text: str) -> str:
    """Markdown that shows `text` as it is.

    Backslashes would not do: Streamlit finds links, emoji and arrows after it has removed them.
    Only a code span is left alone, so anything but plain words goes into one.
    """
    if not text or _PLAIN_WORDS.fullmatch(text):
        return text
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    # Streamlit rewrites `:material/` even in code; an invisible word joiner prevents it.
    line = re.sub(r"\r\n?|\n", "↵", text).replace(":material/", ":\u2060material/")
    return f"{fence} {line} {fence}"

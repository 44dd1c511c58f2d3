"""Which text of the corpus a picture carries with it, for whoever hands it out."""

from collections.abc import Iterable

from ..errors import Message
from ..locales import tr
from .player import bundle

_SHOWN = Message("the words, tokens and passages shown")
_GENERATED = Message(
    "the prompt, and the tokens that the model weighed or wrote, which may repeat the corpus"
)
_BY_FOLDER = {
    "merges": Message("the sentence shown, the learned tokens, and frequent words with counts"),
    "encoding": Message("the sentence shown, and the tokens that it is cut into"),
    "word_map": Message("the words on the map with their counts, and any sentences quoted"),
    "tree": _GENERATED,
    "search": _GENERATED,
    "sampling": _GENERATED,
    "player": Message("the labels of the chart, and those shown on pointing at it"),
}


def holds(views: Iterable[str], *, passages: bool = False) -> str:
    """`passages`: text from the page stands beside these views."""
    kinds = dict.fromkeys(_BY_FOLDER.get(bundle.views()[view], _SHOWN) for view in views)
    if passages:
        kinds[_SHOWN] = None
    if not kinds:
        return tr("It contains no text of the corpus.")
    return tr("Text of the corpus in it: {kinds}.", kinds=" · ".join(map(tr, kinds)))

"""A table of labelled texts, and which of its columns to use."""

import re
from contextlib import suppress

from ..corpus import Corpus, Table, Upload, read_table
from ..corpus.corpus import Language
from ..corpus.samples import FOLDER
from ..errors import UserError
from .examples import Split, class_examples, number_examples, split

_JUDGED_ROWS = 2000
_LABEL_NAME = re.compile(
    "label|class|categor|topic|department|sentiment|target|rating|star|score|标签|类|情感|评分|星",
    re.IGNORECASE,
)


def sample_table(language: Language = "en") -> Table:
    """180 shop reviews with a department and stars. Model-written and model-labelled."""
    name = f"reviews_{language}.csv"
    return read_table(Upload((FOLDER / name).read_bytes(), name))


def split_table(table: Table, texts: str, labels: str, *, numbers: bool, seed: int = 0) -> Split:
    """`texts` and `labels` name columns. The labels are classes, or else `numbers` to predict."""
    examples = number_examples if numbers else class_examples
    return split(examples(table.columns[texts], table.columns[labels]), seed)


def likely_labels(table: Table, texts: str, *, numbers: bool) -> str:
    """The column that looks most like labels for the column `texts`.

    >>> likely_labels(sample_table(), "review", numbers=True)
    'stars'
    """
    examples = number_examples if numbers else class_examples

    def merit(name: str) -> tuple[bool, bool, bool]:
        step = len(table.columns[name]) // _JUDGED_ROWS + 1
        is_usable = False
        with suppress(UserError):
            is_usable = bool(examples(table.columns[texts][::step], table.columns[name][::step]))
        is_worded = is_usable and not all(map(_has_digit, table.columns[name][::step]))
        return is_usable, is_usable and bool(_LABEL_NAME.search(name)), is_worded and not numbers

    others = [name for name in table.columns if name != texts]
    if not others:
        raise UserError("The table has only one column. It needs one of texts and one of labels.")
    return max(others, key=merit)


def likely_sentence(table: Table, texts: str) -> str:
    """A text of the table that is about as long as the diagram is wide."""
    candidates = table.columns[texts][:_JUDGED_ROWS]
    return min(candidates, key=lambda text: (not text.strip(), abs(len(text.encode()) - 36)))


def language_of(data: Split) -> Language:
    texts = data.training.texts
    return Corpus("\n".join(texts[:: len(texts) // _JUDGED_ROWS + 1]), "").language


def _has_digit(cell: str) -> bool:
    return not cell or any(map(str.isdigit, cell))

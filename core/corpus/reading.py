"""Files in, one corpus out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from ..errors import Message, UserError
from ..progress import OnProgress, Progress, keep_going
from .cleaning import as_seen, tidy
from .corpus import HAN, Corpus
from .extract import Advance, Interrupted, check_expansion, check_size, utf8_size
from .formats import empty, extract_table, extract_text, left_out, refusal
from .tables import Table
from .upload import Upload

MAX_BYTES = 100_000_000

_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_OPTIONS = ("encoding", "column", "separator", "header", "sheet")
_NOTICES_OF_A_KIND = 5
_BETWEEN_CELLS = "\uffff"  # never a character of a text


def read_corpus(
    data: bytes,
    name: str,
    *,
    encoding: str | None = None,
    column: str | Sequence[str] | None = None,
    separator: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    max_bytes: int = MAX_BYTES,
) -> Corpus:
    """One file as a corpus. The name's extension says which format it is in.

    >>> read_corpus(b"id;text\\r\\n1;It rains.\\r\\n2;It pours.\\r\\n", "weather.csv").text
    'It rains.\\n\\nIt pours.'
    """
    upload = Upload(data, name, encoding, column, separator, header, sheet)
    return read_files([upload], max_bytes=max_bytes)


def read_files(
    uploads: Sequence[Upload], *, max_bytes: int = MAX_BYTES, on_progress: OnProgress = keep_going
) -> Corpus:
    """Several files as one corpus. A bad file among good ones is named in a notice.

    Half a corpus is of no use, so stopping through `on_progress` raises UserError.
    """

    def advance(done: int, part: float) -> None:
        if on_progress(Progress((done + part) / len(uploads))):
            raise Interrupted

    check_sizes(uploads, max_bytes)
    files: list[Corpus] = []
    failures: list[UserError] = []
    size = 0
    for done, upload in enumerate(uploads):
        try:
            files.append(_read_file(upload, max_bytes, partial(advance, done)))
        except Interrupted:
            raise UserError("You stopped the reading.") from None
        except UserError as failure:
            failures.append(failure)
            continue
        size += utf8_size(files[-1].text)
        check = check_size if files[-1].sources[0].encoding else check_expansion
        check(size, _joint_name(uploads), max_bytes)
    if not files:
        raise refusal(failures)
    text, name = "\n\n".join(file.text for file in files), _joint_name(files)
    _check_words(text, name)
    notices = [*map(left_out, failures), *(notice for file in files for notice in file.notices)]
    return Corpus(text, name, tuple(file.sources[0] for file in files), _abridged(notices))


def read_pasted(text: str, name: str, *, max_bytes: int = MAX_BYTES) -> Corpus:
    check_size(utf8_size(text), name, max_bytes)
    clean = tidy(text, name)
    _check_words(clean.text, name)
    return Corpus(clean.text, name, notices=clean.notices)


def read_table(upload: Upload, *, max_bytes: int = MAX_BYTES) -> Table:
    """Every column of a CSV, Excel or JSON file, as for texts with their labels.

    >>> read_table(Upload(b"stars;text\\n5;Lovely soup.\\n1;Cold tea.\\n", "a.csv")).columns
    {'stars': ['5', '1'], 'text': ['Lovely soup.', 'Cold tea.']}
    """
    check_sizes([upload], max_bytes)
    table = extract_table(upload, max_bytes)
    cells, notices = {}, list(table.notices)
    for column, values in table.columns.items():
        joined = _BETWEEN_CELLS.join(value.replace(_BETWEEN_CELLS, "") for value in values)
        seen = as_seen(joined, upload.name)
        cells[column] = seen.text.split(_BETWEEN_CELLS)
        notices += seen.notices
    return replace(table, columns=cells, notices=_abridged(notices))


def check_sizes(uploads: Sequence[Upload], max_bytes: int) -> None:
    """Refuse what is plainly too large, before any of it is read."""
    if not uploads:
        raise UserError("There is no file to read. Choose at least one.")
    check_size(sum(upload.least_size for upload in uploads), _joint_name(uploads), max_bytes)


def _read_file(upload: Upload, max_bytes: int, advance: Advance) -> Corpus:
    extract = extract_text(upload, max_bytes, advance)
    asked = tuple(option for option in _OPTIONS if getattr(upload, option) is not None)
    source = replace(extract.source, name=upload.name, characters=len(extract.text), asked=asked)
    return Corpus(extract.text, upload.name, (source,), extract.notices)


def _abridged(notices: Iterable[Message]) -> tuple[Message, ...]:
    """A thousand files must not make a thousand notices."""
    kinds: Counter[str] = Counter()
    kept = []
    for notice in notices:
        kinds[notice.template] += 1
        if kinds[notice.template] <= _NOTICES_OF_A_KIND:
            kept.append(notice)
    if more := kinds.total() - len(kept):
        kept.append(Message("And {count:,} more like these.", count=more))
    return tuple(kept)


def _joint_name(files: Sequence[Upload] | Sequence[Corpus]) -> str:
    """'a.txt', 'a.txt + b.txt', 'a.txt + b.txt + …'"""
    return " + ".join([file.name for file in files[:2]] + ["…"] * (len(files) > 2))


def _check_words(text: str, name: str) -> None:
    words = [word[0] for word in islice(_WORD.finditer(text), 2)]
    if len(words) == 1 and HAN.search(words[0]):
        import rjieba

        words = rjieba.cut(words[0][:100])
    if not words:
        raise empty(name)
    # BPE can learn from one long run of a few symbols, such as DNA.
    if len(words) == 1 and len(words[0]) <= 2 * len(set(words[0])):
        raise UserError(
            "{name} holds only one word, and there is nothing to learn from one word. "
            "Use at least a sentence; a few pages work better.",
            name=name,
        )

"""CSV files that a spreadsheet opens as they were written."""

import csv
import io
from collections.abc import Iterable, Sequence

_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def as_text(cell: object) -> object:
    """Put an apostrophe before a string that would run as a formula: `=1+1` gives `'=1+1`.

    A string that starts with an apostrophe gets one too, so dropping the first always undoes this.
    """
    if isinstance(cell, str) and cell.lstrip().startswith((*_FORMULA_SIGNS, "'")):
        return "'" + cell
    return cell


def to_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles Chinese."""
    file = io.StringIO()
    # Quoted, a cell stays whole in a spreadsheet that also splits at semicolons or tabs.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(as_text, header))
    writer.writerows(map(as_text, row) for row in rows)
    return file.getvalue().encode("utf-8-sig")

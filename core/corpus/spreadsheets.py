"""Excel and OpenDocument workbooks, read by calamine."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from ..errors import Message, UserError
from . import columns
from .extract import Advance, check_expansion, check_markup, locked, refusing, utf8_size
from .header import Row, Shape, find_shape
from .tables import Table, build_table, data_rows, no_rows
from .upload import Upload

SPARE_CELLS = 2_000_000  # empty cells that may lie between a sheet's filled ones
_CELL_PARTS = re.compile(r"(?:worksheets/[^/]*|sharedStrings|styles|^content)\.xml$")
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>/]*>')


def read_spreadsheet(upload: Upload, max_bytes: int, advance: Advance) -> Table:
    """The sheet with the most prose, followed by any others that have the same header."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    name = upload.name
    damaged = UserError(
        "{name} is damaged, or is not a spreadsheet. Save it again as .xlsx or CSV.", name=name
    )
    with refusing(damaged):
        _check_size(upload, max_bytes)
        try:
            book = CalamineWorkbook.from_filelike(io.BytesIO(upload.data))
        except PasswordError as error:
            raise locked(name) from error
        sheets = [it for it in book.sheets_metadata if it.typ == SheetTypeEnum.WorkSheet]
        visible = [it.name for it in sheets if it.visible == SheetVisibleEnum.Visible]
        rows, size = {}, 0
        for number, title in enumerate(visible):
            advance(number / len(visible))
            rows[title] = list(_rows(book.get_sheet_by_name(title, load_merged_cells=False)))
            size += sum(utf8_size("".join(row)) for row in rows[title])
            check_expansion(size, name, max_bytes)
    shapes = {title: find_shape(rows[title], upload.header) for title in visible if rows[title]}
    chosen = _choose_sheets(shapes, upload)
    data = chain.from_iterable(data_rows(rows[title], shapes[title]) for title in chosen)
    table = build_table(data, shapes[chosen[0]], upload)
    notices = list(table.notices)
    if others := [it.name for it in sheets if it.name not in chosen and rows.get(it.name) != []]:
        notices.append(
            Message(
                "{name}: the table comes from {chosen}. Sheets left out: {others}.",
                name=name,
                chosen=columns.quoted(chosen),
                others=columns.quoted(others),
            )
        )
    source = replace(table.source, sheets=tuple(shapes) if others else (), sheet=chosen[0])
    return replace(table, notices=tuple(notices), source=source)


def cell_parts(data: bytes) -> list[zipfile.ZipInfo]:
    """The XML that holds the cells, without photos or drawings. An .xls file is no zip."""
    if not data.startswith(b"PK"):
        return []
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return [part for part in archive.infolist() if _CELL_PARTS.search(part.filename)]


def _check_size(upload: Upload, max_bytes: int) -> None:
    """calamine allocates the whole rectangle from the first filled cell to the last."""
    parts = cell_parts(upload.data)
    check_markup(sum(part.file_size for part in parts), upload.name, max_bytes)
    for part in (part for part in parts if "worksheets/" in part.filename):
        with zipfile.ZipFile(io.BytesIO(upload.data)) as archive, archive.open(part) as file:
            letters, height, chunk = {b"A"}, 1, b""
            while more := file.read(1 << 20):
                chunk = chunk[-200:] + more
                cells = _FILLED_CELL.findall(chunk)
                letters.update(column for column, _ in cells)
                height = max([height, *(int(row) for _, row in cells)])
        last = max(letters, key=lambda column: (len(column), column))
        width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
        if width * height > SPARE_CELLS + part.file_size // 8:
            raise UserError(
                "{name} has a sheet that is nearly all empty and reaches to cell {cell}. "
                "Delete the stray cells, or copy the table to a new workbook.",
                name=upload.name,
                cell=f"{last.decode()}{height}",
            )


def _rows(sheet: Any) -> Iterator[Row]:
    for cells in sheet.iter_rows() if sheet.height else ():
        row = [cell if isinstance(cell, str) else str(cell).removesuffix(".0") for cell in cells]
        if any(map(str.strip, row)):
            yield row


def _choose_sheets(shapes: dict[str, Shape], upload: Upload) -> list[str]:
    if not shapes:
        raise no_rows(upload.name)
    if upload.sheet is None:
        main = max(shapes, key=lambda title: sum(columns.weigh(shapes[title].values).values()))
    elif upload.sheet in shapes:
        main = upload.sheet
    else:
        raise UserError(
            "{name} has no sheet called {sheet}. Choose one of: {sheets}.",
            name=upload.name,
            sheet=upload.sheet,
            sheets=", ".join(list(shapes)[:20]),
        )
    alike = [title for title, shape in shapes.items() if shape.names == shapes[main].names]
    return [title for title in alike if shapes[title].sample] or [main]

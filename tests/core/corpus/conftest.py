"""Builds the packed formats. Their contents are model-written."""

import io
import zipfile
from xml.sax.saxutils import escape

import pytest

SHEETS = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def _zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def _epub(chapters, extra=None):
    """`chapters` maps file names to bodies, in reading order."""
    items = "".join(
        f'<item id="i{n}" href="{name.replace(" ", "%20")}" media-type="application/xhtml+xml"'
        + (' properties="nav"/>' if name == "nav.xhtml" else "/>")
        for n, name in enumerate(chapters)
    )
    spine = "".join(f'<itemref idref="i{n}"/>' for n in range(len(chapters)))
    page = '<?xml version="1.0"?><html><head><title/></head><body>{}</body></html>'
    return _zipped(
        {
            "META-INF/container.xml": '<container xmlns="urn:c"><rootfiles>'
            '<rootfile full-path="book/a.opf"/></rootfiles></container>',
            "book/a.opf": f'<package xmlns="urn:p"><manifest>{items}</manifest>'
            f"<spine>{spine}</spine></package>",
            **{f"book/{name}": page.format(chapters[name]) for name in sorted(chapters)},
            **(extra or {}),
        }
    )


def _cell(place, value):
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return f'<c r="{place}"><v>{value}</v></c>'


def _xlsx(sheets, *, hidden=(), stray=None, extra=None):
    """`sheets` maps names to rows. `stray` is the (column, row) of one more cell."""
    files, listed, relations = dict(extra or {}), "", ""
    for n, (name, rows) in enumerate(sheets.items()):
        data = "".join(
            f'<row r="{r}">'
            + "".join(_cell(f"{chr(65 + c)}{r}", it) for c, it in enumerate(row))
            + "</row>"
            for r, row in enumerate(rows, 1)
        )
        if stray:
            data += f'<row r="{stray[1]}">{_cell(f"{stray[0]}{stray[1]}", "x")}</row>'
        files[f"xl/worksheets/s{n}.xml"] = (
            f'<worksheet xmlns="{SHEETS}"><sheetData>{data}</sheetData></worksheet>'
        )
        state = "hidden" if name in hidden else "visible"
        listed += f'<sheet name="{name}" sheetId="{n + 1}" state="{state}" r:id="r{n}"/>'
        relations += (
            f'<Relationship Id="r{n}" Type="{RELATIONS}/worksheet" Target="worksheets/s{n}.xml"/>'
        )
    files["xl/workbook.xml"] = (
        f'<workbook xmlns="{SHEETS}" xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>'
    )
    files["xl/_rels/workbook.xml.rels"] = f"<Relationships>{relations}</Relationships>"
    files["_rels/.rels"] = (
        f'<Relationships><Relationship Id="r" Type="{RELATIONS}/officeDocument" '
        'Target="xl/workbook.xml"/></Relationships>'
    )
    return _zipped(files)


@pytest.fixture
def zipped():
    return _zipped


@pytest.fixture
def epub():
    return _epub


@pytest.fixture
def xlsx():
    return _xlsx

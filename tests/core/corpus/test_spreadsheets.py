import pytest

from core.corpus import Upload, read_corpus, read_table
from core.errors import UserError

FOX, HEN = "The fox ran home.", "The hen slept late."
HEADER = ["stars", "text"]


def test_a_sheet_is_read_as_a_table_and_its_photos_do_not_count(xlsx):
    rows = [["Reviews, spring"], [], HEADER, [5, FOX], [4.5, HEN]]
    data = xlsx({"One": rows}, extra={"xl/media/a.png": bytes(100_000)})
    assert read_corpus(data, "a.xlsx", max_bytes=1000).text == f"{FOX}\n\n{HEN}"
    assert read_table(Upload(data, "a.xlsx")).columns == {"stars": ["5", "4.5"], "text": [FOX, HEN]}


def test_sheets_with_one_header_are_joined_and_the_others_can_be_chosen(xlsx):
    sheets = {
        "About": [["note"], ["Made today."]],
        "May": [HEADER, [5, FOX]],
        "Empty": [],
        "Drafts": [HEADER, [1, "Not for anyone to read."]],
        "June": [HEADER, [4, HEN]],
    }
    data = xlsx(sheets, hidden=["Drafts"])
    corpus = read_corpus(data, "a.xlsx")
    assert corpus.text == f"{FOX}\n\n{HEN}"
    assert str(corpus.notices[-1]).endswith("Sheets left out: “About”, “Drafts”.")
    assert read_corpus(data, "a.xlsx", sheet="About").text == "Made today."
    with pytest.raises(UserError, match="no sheet called July"):
        read_corpus(data, "a.xlsx", sheet="July")


def test_a_stray_cell_far_away_is_refused_before_the_sheet_is_loaded(xlsx):
    sheets = {"One": [HEADER, [5, FOX]]}
    assert read_corpus(xlsx(sheets, stray=("A", 5000)), "a.xlsx").text == FOX
    with pytest.raises(UserError, match="reaches to cell ZZ5000"):
        read_corpus(xlsx(sheets, stray=("ZZ", 5000)), "a.xlsx")


def test_the_limit_holds_for_the_cells(xlsx):
    with pytest.raises(UserError, match="too large"):
        read_corpus(xlsx({"One": [HEADER, [5, FOX * 100]]}), "a.xlsx", max_bytes=1000)


def test_an_open_document_sheet_is_read(zipped):
    cells = "".join(
        '<table:table-row><table:table-cell office:value-type="string">'
        f"<text:p>{text}</text:p></table:table-cell></table:table-row>"
        for text in ("text", FOX)
    )
    files = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f'<a><table:table table:name="One">{cells}</table:table></a>',
    }
    assert read_corpus(zipped(files), "a.ods").text == FOX

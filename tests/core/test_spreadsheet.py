import csv
import io

from core.spreadsheet import to_csv


def cells(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_formulas_become_text_and_numbers_stay_numbers():
    row = ["=1+1", "-ing", " @x", "'s", "a=b", -0.5]
    assert cells(to_csv(["h"], [row]))[1] == ["'=1+1", "'-ing", "' @x", "''s", "a=b", "-0.5"]


def test_chinese_is_marked_as_utf8_and_line_ends_stay_in_their_cell():
    data = to_csv(["token", "id"], [["学\n习", 1]])
    assert data.startswith(b"\xef\xbb\xbf")
    assert cells(data) == [["token", "id"], ["学\n习", "1"]]

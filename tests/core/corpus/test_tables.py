import csv
import io
import json
import random

import pytest

from core.corpus import Upload, read_corpus, read_table
from core.errors import UserError

TEXTS = [
    "The soup was hot, and the bread was fresh.",
    'She said "never again"; we stayed.',
    "NA",
    "Slow service\nbut kind people.",
    "我喜欢学习，也喜欢吃饭。",
]
CLEAN = "\n\n".join(TEXTS)


def table(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def read(text, name="a.csv", **options):
    return read_corpus(text.encode(), name, **options)


def notices(corpus):
    return " ".join(map(str, corpus.notices))


@pytest.mark.parametrize("seed", range(60))
def test_a_table_gives_the_same_corpus_however_it_was_saved(seed):
    rng = random.Random(seed)
    columns = [
        [rng.choice(["text", "Review ", "what they wrote", "留言"]), *TEXTS],
        [rng.choice(["id", ""]), *map(str, range(5))],
        ["link", *(f"https://example.com/a/very/long/address/of/review-{n}" for n in range(5))],
        ["author", "Ann Lee", "Bo Wang", "Cy Young", "Di Fox", "Ed Poe"],
    ][: rng.randint(2, 4)]
    rng.shuffle(columns)
    rows = [list(row) for row in zip(*columns, strict=True)]
    padding = [""] * (len(columns) - 1) * rng.randint(0, 1)
    if rng.random() < 0.3:
        rows.insert(3, ["", *padding])
    if rng.random() < 0.5:
        rows = [["Guest survey, spring", *padding], ["", *padding], *rows]
    if rng.random() < 0.3:
        rows = [[*row, ""] for row in rows]
    saved = table(
        rows,
        delimiter=rng.choice(",;\t|"),
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        lineterminator=rng.choice(["\n", "\r\n"]),
    )
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16"])
    assert read_corpus(saved.encode(encoding), rng.choice(["a.csv", "A.TSV"])).text == CLEAN


@pytest.mark.parametrize(
    "saved",
    [
        table([[text] for text in TEXTS]),
        table([["text"], *([text] for text in TEXTS)]),
        table([["Reviews of 2024"], [], ["text"], *([text] for text in TEXTS)]),
        table(enumerate(TEXTS)),
        table([["ham", text] for text in TEXTS], delimiter="\t"),
        "sep=;\r\n" + table([["id", "words"], *enumerate(TEXTS)], delimiter=";"),
        "Exported,today\nBy,Ann\n\n" + table([["id", "text"], *enumerate(TEXTS)]),
        table([["No.", "Text"], *enumerate(TEXTS)]),
        table([["Time", "What did you think of it?"], *(["2024/1/2 9:30", t] for t in TEXTS)]),
        table([["序号", "请写下您对本课程的意见和建议"], *enumerate(TEXTS)]),
        "".join(table([["id", "text"], *enumerate(part)]) for part in (TEXTS[:2], TEXTS[2:])),
    ],
    ids=[
        *("bare", "one column", "title", "no header", "labels", "Excel's hint", "export details"),
        *("abbreviation", "survey", "Chinese survey", "joined exports"),
    ],
)
def test_no_row_is_lost_and_no_header_is_kept(saved):
    assert read(saved).text == CLEAN


@pytest.mark.parametrize("header", ["", "text\n"])
@pytest.mark.parametrize(
    "lines",
    [
        ["Well, it rained.", "Later, it poured.", "Then, it stopped."],
        ["well, it rained", "later, it poured", "then, it stopped"],
        ['"Go," she said.', "He went; she stayed.", '"Why?'],
    ],
)
def test_punctuation_in_one_unquoted_column_is_not_a_separator(header, lines):
    assert read(header + "\n".join(lines)).text == "\n\n".join(lines)


def test_quotes_in_a_tsv_may_be_plain_text():
    assert read('id\ttext\n1\t"Go," she said.\n2\t"Why\n3\tSo.', "a.tsv").text == (
        '"Go," she said.\n\n"Why\n\nSo.'
    )


def test_a_speech_over_several_rows_of_a_tsv_is_not_one_cell():
    lines = ['"Come in.', "Sit down.", 'Have some tea."', "He sat."]
    saved = "id\ttext\n" + "".join(f"{n}\t{line}\n" for n, line in enumerate(lines))
    assert read(saved, "a.tsv").text == "\n\n".join(lines)
    code = "if so:\n\tgo on\nelse:\n\tstop"
    assert read(table([["id", "text"], [1, code]], delimiter="\t"), "a.tsv").text == code


def test_a_header_that_may_be_data_is_named():
    assert "“good, Fine film”" in notices(read("good,Fine film\nbad,It was far too long.\n"))
    assert read("Fine\nIt was far too long.\nFine\nI liked it a lot.\n").text.count("Fine") == 1
    assert "header" not in notices(read("id,said\n1,Fine film.\n2,It was far too long.\n"))


def test_data_that_may_be_a_header_is_named():
    question = "Say what you thought of the course."
    for rows in [question], ["Your name", question]:
        saved = table([rows, *(["Ann Lee", text][-len(rows) :] for text in TEXTS)])
        assert read(saved).text == f"{question}\n\n{CLEAN}"
        assert f"“{question}”, is read as text" in notices(read(saved))
    assert "header" not in notices(read(table(enumerate(TEXTS))))


def test_an_unquoted_comma_does_not_cut_the_text():
    corpus = read("id,text,stars\n1,Hot soup, fresh bread.,5\n2,Cold tea.,1\n")
    assert corpus.text == "Hot soup, fresh bread.\n\nCold tea."
    assert "more cells than the header" in notices(corpus)


def test_what_is_left_out_is_said():
    said = notices(read("Survey\n\nid,text\n1,Hot soup.\n2,\n3,Cold tea.\n"))
    assert "“text”" in said and "title" in said and "(1 of 3)" in said


def test_a_cell_may_hold_a_book():
    assert len(read(table([["id", "text"], [1, "a b, " * 100_000 + "c"]])).text) == 500_001


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("a.csv", "Title,text\nSoup,It was hot.\nTea,It was cold.\n"),
        ("a.jsonl", '{"Title":"Soup","text":"It was hot."}\n{"Title":"Tea","text":"It was cold."}'),
    ],
)
def test_the_column_can_be_changed(name, saved):
    source = read(saved, name).sources[0]
    assert (source.columns, source.chosen) == (("text", "Title"), ("text",))
    assert read(saved, name, column="title").text == "Soup\n\nTea"
    assert read(saved, name, column="*").text == "Soup\n\nIt was hot.\n\nTea\n\nIt was cold."
    with pytest.raises(UserError, match=r"no column called nope.*Title"):
        read(saved, name, column="nope")


RECORDS = [{"id": f"review-{n}", "stars": n, "said": text} for n, text in enumerate(TEXTS)]
ROWS = [list(record.values()) for record in RECORDS]


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize(
    "saved",
    [
        json.dumps(RECORDS, indent=2),
        "\r\n\r\n".join(json.dumps(record, ensure_ascii=False) for record in RECORDS),
        json.dumps({"version": "one", "data": [{"row": record} for record in RECORDS]}),
        json.dumps({record["id"]: record for record in RECORDS}),
        json.dumps({record["id"]: record["said"] for record in RECORDS}),
        json.dumps({"id": list("abcde"), "text": TEXTS}),
        json.dumps({"id": dict(enumerate("abcde")), "text": dict(enumerate(TEXTS))}),
        json.dumps(TEXTS),
        json.dumps(ROWS),
        json.dumps({"columns": list(RECORDS[0]), "data": ROWS}),
        json.dumps([TEXTS[:2], TEXTS[2:]]),
    ],
    ids=[
        *("list", "lines", "nested", "by id", "texts by id", "columns", "pandas", "strings"),
        *("rows", "pandas split", "chapters"),
    ],
)
def test_json_gives_the_same_corpus_in_any_shape(saved, name):
    assert read(saved, name).text == CLEAN


def test_half_an_emoji_in_json_is_removed():
    corpus = read(r'["cut short \ud83d", "whole \ud83d\ude00"]', "a.json")
    assert corpus.text == "cut short \n\nwhole 😀" and corpus.digest


@pytest.mark.parametrize(
    ("name", "saved", "cause"),
    [
        ("a.csv", "id,text\n", "no rows"),
        ("a.csv", "id,price\n1,2.5\n2,3.5\n", "no column of text"),
        ("a.csv", 'id,text\n1,Fine day.\n2,"Never closed\n3,Lost row.\n', "quotation mark.*line 3"),
        ("a.jsonl", '{"text": "a b"}\n{"text": oops}\n', "line 2"),
        ("a.json", "[1, 2, null]", "no words"),
        ("a.json", "[" * 100_000, "nested too deeply"),
    ],
    ids=["header only", "numbers", "open quote", "broken line", "no strings", "deep"],
)
def test_a_file_that_cannot_be_read_names_the_cause(name, saved, cause):
    with pytest.raises(UserError, match=cause):
        read(saved, name)


def test_chapters_under_their_titles_are_all_read_but_a_tables_columns_are_not():
    chapters = {"One": TEXTS[:2], "Two": TEXTS[2:]}
    assert read_corpus(json.dumps(chapters).encode(), "book.json").text == CLEAN
    by_column = {"remark": TEXTS, "shop": ["An inn by a sea"] * len(TEXTS)}
    assert read_corpus(json.dumps(by_column).encode(), "table.json").text == CLEAN


KETTLE = "A steel kettle with a blue light and a long cord"
ANSWERS = ["The labs were clear.", "More time for projects.", "It was fun.", "Use fewer slides."]


@pytest.mark.parametrize(
    "saved",
    [
        table([["Item", "Said"], *([KETTLE, answer] for answer in ANSWERS)]),
        table([["ID", "Pros", "Cons"], [1, *ANSWERS[:2]], [2, *ANSWERS[2:]]], delimiter=";"),
        table([["What was good?", "What should change?"], ANSWERS[:2], ANSWERS[2:]]),
        "What was good?, What should change?\n{}, {}\n{}, {}".format(*ANSWERS),
        table([["What did you think of it?"], *([answer] for answer in ANSWERS)]),
        "```csv\n" + table([["id", "said"], *enumerate(ANSWERS)]) + "```\n",
    ],
    ids=["repeats", "two columns", "questions", "spaced", "one question", "code fence"],
)
def test_the_prose_is_found(saved):
    assert read(saved).text == "\n\n".join(ANSWERS)


def test_a_question_among_the_data_is_no_header():
    rows = [["ham", "Are you there?"], ["spam", "Win a prize now."], ["ham", "See you soon."]]
    assert read(table(rows)).text.startswith("Are you there?")


def test_decimal_commas_and_prose_commas_are_not_separators():
    assert read("1;4,5;Good, and fast.\n2;2,0;Loud, and slow.\n").text == (
        "Good, and fast.\n\nLoud, and slow."
    )


def test_any_columns_the_separator_and_the_header_can_be_set():
    saved = "a:b:c\nOne two:Three four:Five six\n"
    assert read(saved, separator=":", column=["c", "A"]).text == "One two\n\nFive six"
    assert read(saved, separator=":", header=False, column="2").text == "b\n\nThree four"
    assert read("Hot soup.\nCold, weak tea.", separator="", header=True).text == "Cold, weak tea."
    with pytest.raises(UserError, match="one character"):
        read(saved, separator="::")


def test_reading_leaves_the_csv_modules_limit_as_it_was():
    read(table([["text"], ["a b " * 50_000]]))
    assert csv.field_size_limit() == 131_072


LABELLED = {"stars": ["5", "", "1.5"], "text": ["Hot soup.", "Weak tea.", ""]}
BY_COLUMN = {"stars": [5, None, 1.5], "text": ["Hot<b> soup.</b>", "We\xadak tea.", None]}
LABELLED_ROWS = list(zip(*BY_COLUMN.values(), strict=True))
LABELLED_RECORDS = [dict(zip(BY_COLUMN, row, strict=True)) for row in LABELLED_ROWS]


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("a.csv", table([["Survey"], list(BY_COLUMN), *LABELLED_ROWS], delimiter=";")),
        ("a.txt", table([list(BY_COLUMN), *LABELLED_ROWS], delimiter="\t")),
        ("a.jsonl", "\n".join(map(json.dumps, LABELLED_RECORDS))),
        ("a.json", json.dumps({"version": 1, "tags": ["a"], "data": LABELLED_RECORDS})),
        ("a.json", json.dumps({"columns": list(BY_COLUMN), "data": LABELLED_ROWS})),
        ("a.json", json.dumps(BY_COLUMN)),
        ("a.json", json.dumps({key: dict(enumerate(it)) for key, it in BY_COLUMN.items()})),
        ("a.json", json.dumps(dict(zip("abc", LABELLED_RECORDS, strict=True)))),
    ],
    ids=["csv", "txt", "lines", "wrapped", "split", "by column", "pandas", "by id"],
)
def test_a_tables_columns_stay_aligned(name, saved):
    found = read_table(Upload(saved.encode(), name))
    assert (found.columns, found.text_columns) == (LABELLED, ("text",))


def test_a_label_stays_with_a_text_that_has_an_unquoted_comma():
    saved = b"text,stars\nHot soup, fresh bread.,5\nCold tea.,1\n"
    assert read_table(Upload(saved, "a.csv")).columns["stars"] == ["5", "1"]


@pytest.mark.parametrize(("name", "saved"), [("a.html", "Some words"), ("a.json", "[]")])
def test_what_is_no_table_is_refused(name, saved):
    with pytest.raises(UserError, match=f"{name}.* table"):
        read_table(Upload(saved.encode(), name))


@pytest.mark.parametrize("sign", ["\x85", "\u2028", "\u2029"])
def test_only_a_real_line_end_ends_a_row(sign):
    saved = f"id,text,label\r\n1,No ambition{sign}and no plot,bad\r\n".encode()
    assert read_table(Upload(saved, "a.csv", "utf-8")).columns == {
        "id": ["1"],
        "text": ["No ambition\nand no plot"],
        "label": ["bad"],
    }

import io
import json
import random
import zipfile

import pytest

from core.corpus import read_corpus
from core.errors import UserError
from core.project import (
    Project,
    corpus_files,
    is_project,
    read_corpus_files,
    read_project,
    write_project,
)

PROJECT = Project(
    {"seed": "7", "text": "学 a&b"}, {"corpus": {"text.txt": "你好\r\n".encode() * 50}}
)
SAVED = write_project(PROJECT)


def read(data):
    return read_project(data, "mine.tokentrail", max_bytes=100_000)


def zipped_anew(extra=None, **changes):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(SAVED)) as old,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        new.writestr("corpus/text.txt", old.read("corpus/text.txt"))
        new.writestr("manifest.json", json.dumps(json.loads(old.read("manifest.json")) | changes))
        for name, data in (extra or {}).items():
            new.writestr(name, data)
    return packed.getvalue()


def test_a_project_comes_back_whole_also_after_another_program_zipped_it():
    assert read(SAVED) == read(zipped_anew({".DS_Store": b"x"})) == PROJECT


def test_a_project_is_known_under_any_name_and_a_zip_of_texts_is_not_one():
    assert is_project(zipped_anew(), "download.zip") and is_project(SAVED[:-40], "download")
    assert not is_project(zipped_anew(format="something else"), "tales.zip")
    assert not is_project(b"PK is how this text about a token-trail-project starts.", "notes.txt")


def test_a_changed_byte_or_a_cut_is_refused_by_name_unless_it_changes_nothing():
    flips = random.Random(0)
    for at in range(len(SAVED)):
        changed = SAVED[:at] + bytes([SAVED[at] ^ flips.randrange(1, 256)]) + SAVED[at + 1 :]
        for data in changed, SAVED[:at]:
            try:
                opened = read(data)
            except UserError as error:
                assert "mine.tokentrail" in str(error)
            else:
                assert opened == PROJECT


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (zipped_anew(version=2, settings=None), "newer Token Trail"),
        (zipped_anew({"padding": bytes(2_000_000)}), "unpacks to 3 MB"),
        (zipped_anew(version="1"), "damaged"),
        (zipped_anew(settings={"seed": 7}), "damaged"),
        (zipped_anew(parts={"corpus": ["gone.txt"]}), "damaged"),
    ],
    ids=["newer", "oversized", "version", "setting", "missing file"],
)
def test_a_refusal_names_its_cause(data, reason):
    with pytest.raises(UserError, match=reason):
        read(data)


def test_a_corpus_keeps_how_it_was_read_and_what_was_said_about_it():
    table = "id;title;text\n1;Crème;It rains.\n2;Tea;It\x00 pours.\n".encode("cp1252")
    corpus = read_corpus(table, "a.csv", encoding="cp1252", column=["title", "text"])
    again = read_corpus_files(corpus_files(corpus), max_bytes=1000)
    assert (again.text, again.name, again.sources) == (corpus.text, "a.csv", corpus.sources)
    assert list(map(str, again.notices)) == list(map(str, corpus.notices)) != []

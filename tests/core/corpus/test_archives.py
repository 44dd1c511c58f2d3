import gzip
import io
import random
import tarfile
import tracemalloc

import pytest

from core.corpus import Upload, read_corpus, read_files, read_table
from core.errors import UserError
from core.memory.corpus import reading_bytes

FOX, HEN = "The fox ran home.", "The hen slept late."
TALE = f"{FOX}\n\n{HEN}"


def tarred(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return packed.getvalue()


def notices(corpus):
    return " ".join(map(str, corpus.notices))


@pytest.mark.parametrize("name", ["a.zip", "a.tar.gz", "a.tgz"])
def test_files_come_in_the_order_of_their_numbers_without_system_files(zipped, name):
    files = {"t/10.md": f"# {HEN}", "t/2.txt": FOX, "__MACOSX/t/._2.txt": "x y", ".git/a": "x y"}
    assert read_corpus((zipped if name == "a.zip" else tarred)(files), name).text == TALE


@pytest.mark.parametrize("name", ["a.csv.gz", "A.CSV.GZ", "a.csv"])
@pytest.mark.parametrize("pack", [gzip.compress, bytes])
def test_a_gzipped_file_is_read_as_what_it_holds(name, pack):
    data = pack(f"id,text\n1,{FOX}\n2,{HEN}\n".encode("utf-16"))
    assert read_corpus(data, name).text == TALE
    assert read_table(Upload(data, name)).columns == {"id": ["1", "2"], "text": [FOX, HEN]}


def test_what_is_left_out_of_an_archive_is_named(zipped):
    inner = zipped({"b.txt": HEN})
    data = zipped({"a.txt": FOX, "cat.jpg": bytes(10**6), "b.zip": inner, "c.txt": ""})
    corpus = read_corpus(data, "all.zip", max_bytes=1000)
    assert corpus.text == FOX
    for said in "“cat.jpg”", "all.zip/b.zip is an archive inside", "all.zip/c.txt is empty":
        assert said in notices(corpus)


def test_many_files_make_few_notices(zipped):
    corpus = read_corpus(zipped({f"{n}.html": FOX for n in range(30)}), "a.zip")
    assert len(corpus.notices) == 6 and "25 more" in notices(corpus)


def test_each_file_has_its_own_encoding_and_the_options_read_it_the_same_again(zipped):
    chinese = "从前有一个国王，他住在美丽的宫殿里。"
    table = f"id,title,text\n1,Hens,{HEN}"
    data = zipped({"1.txt": chinese.encode("gbk"), "2.txt": chinese.encode(), "3.csv": table})
    corpus = read_corpus(data, "a.zip", column="title")
    assert corpus.text == f"{chinese}\n\n{chinese}\n\nHens"
    assert read_corpus(data, "a.zip", **corpus.sources[0].options).text == corpus.text


@pytest.mark.parametrize("size", [1001, 3000, 10_000_000])
@pytest.mark.parametrize("name", ["a.zip", "a.txt.gz", "a.tgz"])
def test_the_limit_holds_for_what_an_archive_unpacks_to(zipped, name, size):
    text = ("a b " * size)[:size]
    pack = {"a.zip": zipped, "a.tgz": tarred}.get(name, lambda _: gzip.compress(text.encode(), 1))
    data = pack({"a.txt": text, "b.txt": FOX})
    tracemalloc.start()
    with pytest.raises(UserError, match="too large"):
        read_corpus(data, name, max_bytes=1000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000


def test_the_limit_holds_for_the_sum_of_an_archives_files(zipped):
    data = zipped({f"{n}.txt": "a b " * 100 for n in range(3)})
    assert read_corpus(data, "a.zip", max_bytes=1300).text
    with pytest.raises(UserError, match="too large"):
        read_corpus(data, "a.zip", max_bytes=1100)


def test_reading_an_archive_can_be_stopped(zipped):
    upload = Upload(zipped({f"{n}.txt": FOX for n in range(4)}), "a.zip")
    with pytest.raises(UserError, match="You stopped"):
        read_files([upload], on_progress=lambda progress: 0.4 < progress.fraction < 0.6)


def test_a_damaged_file_is_read_or_refused_by_name(zipped, epub, xlsx):
    files = {
        "a.zip": zipped({"a.txt": TALE, "b.csv": f"text\n{FOX}"}),
        "a.txt.gz": gzip.compress(TALE.encode(), mtime=0),
        "a.tgz": tarred({"a.txt": TALE}),
        "a.epub": epub({"a.xhtml": TALE}),
        "a.xlsx": xlsx({"One": [["text"], [FOX]]}),
    }
    rng, refusals = random.Random(0), []
    for name, data in [*files.items()] * 40:
        at = rng.randrange(len(data))
        rest = rng.choice([b"", data[at + 1 :], rng.randbytes(1) + data[at + 1 :]])
        uploads = [Upload(data[:at] + rest, name)]
        try:
            reading_bytes(uploads, 10**6)
            read_files(uploads)
        except UserError as error:
            refusals.append(str(error))
    assert len(refusals) > 100 and all("a." in refusal for refusal in refusals)


@pytest.mark.parametrize(
    "name", ["a.zip", "a.csv.gz", "a.epub", "a.xlsx", "a.html", "a.md", "a.xml"]
)
def test_reading_stays_within_its_estimate(zipped, epub, xlsx, name):
    page = f"<p>{FOX} <i>Fast</i> 😀</p>" * 1000
    data = {
        "a.zip": zipped({"a.txt": TALE * 5000, "b.html": page}),
        "a.csv.gz": gzip.compress(b"text\n" + b"go on\n" * 10_000),
        "a.epub": epub({"a.xhtml": page, "b.xhtml": page}),
        "a.xlsx": xlsx({"One": [[1, FOX]] * 1000}),
        "a.md": b"- **go** on\n" * 500,
    }.get(name, f"<div>{page}</div>".encode())
    uploads = [Upload(data, name)]
    read_files(uploads)  # imports the format's library
    tracemalloc.start()
    read_files(uploads)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < reading_bytes(uploads, 10**7)

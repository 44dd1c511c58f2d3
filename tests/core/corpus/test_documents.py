import io
import textwrap

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import CONTENT_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from core.corpus import Upload, read_corpus, read_files
from core.corpus.words import split_words
from core.errors import UserError


def pdf(*pages, password=None):
    """Each page is a list of lines. In the font's standard encoding, \\256 is the ligature ﬁ."""
    writer = PdfWriter()
    for lines in pages:
        page = writer.add_blank_page(600, 800)
        font = named(Type=NameObject("/Font"), Subtype=NameObject("/Type1"))
        font[NameObject("/BaseFont")] = NameObject("/Helvetica")
        page[NameObject("/Resources")] = named(Font=named(F=font))
        contents = DecodedStreamObject()
        shown = "".join(f"({line}) Tj 0 -14 Td " for line in lines)
        contents.set_data(f"BT /F 12 Tf 50 750 Td {shown} ET".encode())
        page.replace_contents(contents)
        page.compress_content_streams()
    if password is not None:
        writer.encrypt(password, "owner", algorithm="RC4-128")
    return saved(writer.write)


def named(**entries):
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})


def saved(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def word(*paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return document


def test_a_pdf_reads_as_it_was_typed():
    data = pdf([r"A \256ne exam-", "ple is well-", "known, and known"], ["well."])
    assert read_corpus(data, "a.pdf").text == "A fine example is well-known, and known\nwell."


def test_pages_without_text_are_counted():
    corpus = read_corpus(pdf(["Some words."], [], []), "a.pdf")
    assert "(2 of 3)" in str(corpus.notices[0])


def test_a_pdf_that_is_only_protected_against_editing_opens():
    assert read_corpus(pdf(["Some words."], password=""), "a.pdf").text == "Some words."


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (pdf([], []), "a.pdf", "no text.*OCR"),
        (pdf(["Some words."], password="secret"), "a.pdf", "password"),
        (pdf(["Some words."])[:200], "a.pdf", "damaged"),
        (b"Only some words.", "a.docx", "not a Word document"),
        (saved(word().save), "a.docx", "empty"),
    ],
    ids=["scanned", "locked", "cut short", "renamed", "blank"],
)
def test_a_document_that_cannot_be_read_names_the_cause(data, name, cause):
    with pytest.raises(UserError, match=cause):
        read_corpus(data, name)


@pytest.mark.parametrize("name", ["a.pdf", "a.docx"])
def test_the_limit_holds_for_what_a_document_expands_to(name):
    texts = [f"so many words {letter} " * 1000 for letter in "abcdefghijklmnop"]
    data = pdf(*([text] for text in texts)) if name == "a.pdf" else saved(word(*texts).save)
    assert len(data) < 100_000
    with pytest.raises(UserError, match=r"expands to more than the limit of 0\.2 MB"):
        read_corpus(data, name, max_bytes=200_000)


def test_the_limit_holds_for_what_documents_expand_to_together():
    upload = Upload(saved(word("so many words " * 60_000).save), "a.docx")
    assert read_files([upload] * 2, max_bytes=2_000_000).text
    with pytest.raises(UserError, match="expands"):
        read_files([upload] * 3, max_bytes=2_000_000)


def test_word_gives_tables_tracked_changes_text_boxes_and_notes_once_each():
    document = word("第一段。")
    row = document.add_table(1, 2).rows[0]
    row.cells[0].merge(row.cells[1]).text = "Merged cell."
    box = "<w:txbxContent><w:p><w:r><w:t>In a box.</w:t></w:r></w:p></w:txbxContent>"
    paragraph = f"""<w:p {nsdecls("w")}
        xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">
      <w:ins><w:r><w:t>New</w:t></w:r></w:ins><w:del><w:r><w:delText>Old</w:delText></w:r></w:del>
      <w:hyperlink><w:r><w:tab/><w:t>link.</w:t></w:r></w:hyperlink>
      <w:r><mc:AlternateContent>
        <mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>
      </mc:AlternateContent></w:r></w:p>"""
    document.element.body.append(parse_xml(paragraph))
    note = f"<w:footnotes {nsdecls('w')}><w:p><w:r><w:t>A note.</w:t></w:r></w:p></w:footnotes>"
    part = Part(
        PackURI("/word/footnotes.xml"),
        CONTENT_TYPE.WML_FOOTNOTES,
        note.encode(),
        document.part.package,
    )
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    document.sections[0].header.paragraphs[0].text = "Running head"

    corpus = read_corpus(saved(document.save), "a.docx")
    assert corpus.text == "第一段。\n\nMerged cell.\n\nNew\tlink.\n\nIn a box.\n\nA note."
    assert "headers" in str(corpus.notices[0])


def test_radicals_that_a_font_put_for_chinese_characters_are_restored(monkeypatch):
    monkeypatch.setattr("pypdf.PageObject.extract_text", lambda page: "他们⻓⼤了，打开⻔和窗⼾。")
    assert read_corpus(pdf([]), "a.pdf").text == "他们长大了，打开门和窗户。"


def test_hard_wrapped_text_opened_in_word_keeps_its_sentences():
    prose = "The old king walked slowly through the garden, where the apples were ripening. " * 5
    lines = textwrap.wrap(prose, 60)
    text = read_corpus(saved(word(*lines, "", *lines).save), "a.docx").text
    assert (split_words(text).sentence_count, text.count("\n\n")) == (10, 1)


def test_one_page_may_not_hold_most_of_the_limit():
    with pytest.raises(UserError, match="a part of it expands too far"):
        read_corpus(pdf(["so many words " * 50_000]), "a.pdf", max_bytes=2_000_000)


def test_reading_a_pdf_stops_between_pages():
    seen = []

    def stop_halfway(progress):
        seen.append(progress.fraction)
        return progress.fraction >= 0.5

    with pytest.raises(UserError, match="You stopped"):
        read_files([Upload(pdf(*[["Some words."]] * 4), "a.pdf")], on_progress=stop_halfway)
    assert seen == [0, 0.25, 0.5]


def test_hidden_text_and_pinyin_are_left_out():
    document = word()
    document.styles.add_style("Answer", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    paragraph = document.add_paragraph("我去")
    paragraph.add_run("答案").font.hidden = True
    paragraph.add_run("提示", "Answer")
    ruby = "<w:rt><w:r><w:t>xué</w:t></w:r></w:rt><w:rubyBase><w:r><w:t>学</w:t></w:r></w:rubyBase>"
    paragraph._p.append(parse_xml(f"<w:r {nsdecls('w')}><w:ruby>{ruby}</w:ruby></w:r>"))
    paragraph.add_run("校。", "Answer").font.hidden = False
    corpus = read_corpus(saved(document.save), "a.docx")
    assert corpus.text == "我去学校。"
    assert "hidden" in str(corpus.notices[0]) and "pinyin" in str(corpus.notices[1])


def test_photos_and_formatting_do_not_count_against_the_limit():
    document = word(*["Some words."] * 500)
    for paragraph in document.paragraphs:
        paragraph.runs[0].font.name = "A font with a long name " * 10
    photo = Part(PackURI("/word/media/a.png"), "image/png", bytes(10**7), document.part.package)
    document.part.relate_to(photo, docx.opc.constants.RELATIONSHIP_TYPE.IMAGE)
    assert len(read_corpus(saved(document.save), "a.docx", max_bytes=130_000).text) == 6498


@pytest.mark.parametrize("in_a_figure", [False, True])
def test_drawing_commands_do_not_count_against_the_limit(in_a_figure):
    drawing = b"0.5 0 1 RG 10 20.5 m 30 -40 l 1 2 3 4 5 6 c h S\n" * 10_000
    writer = PdfWriter(clone_from=io.BytesIO(pdf(["Draw 1 2 m and (3 4 l ) here."])))
    page, stream = writer.pages[0], DecodedStreamObject()
    stream.set_data(drawing + page.get_contents().get_data())
    if in_a_figure:
        fonts = named(Font=page["/Resources"]["/Font"])
        stream.update(named(Subtype=NameObject("/Form"), Resources=fonts))
        page["/Resources"].update(named(XObject=named(X=writer._add_object(stream))))
        stream = DecodedStreamObject()
        stream.set_data(b"/X Do")
    page[NameObject("/Contents")] = writer._add_object(stream)
    corpus = read_corpus(saved(writer.write), "a.pdf", max_bytes=10_000)
    assert corpus.text == "Draw 1 2 m and (3 4 l ) here."


@pytest.mark.parametrize("pages", [2, 3, 12])
@pytest.mark.parametrize(
    "dress",
    [
        lambda body, n: ["A Tale", *body, str(n)],
        lambda body, n: [f"Page {n} of 99", *body],
        lambda body, n: [*body, "A Tale", f"- {n} -"],
    ],
)
def test_running_heads_and_page_numbers_are_left_out(dress, pages):
    bodies = [[f"the {it} fox", f"ran to {it}"] for it in "abcdefghijkl"[:pages]]
    corpus = read_corpus(pdf(*(dress(body, n) for n, body in enumerate(bodies, 8))), "a.pdf")
    assert corpus.text.split("\n") == [line for body in bodies for line in body]
    assert "running heads" in str(corpus.notices[0])


def test_left_and_right_heads_go_but_chapter_titles_and_chance_repeats_stay():
    bodies = [[f"the {it} fox ran"] for it in "abcdefghijkl"]
    for number in range(3):
        bodies[2 * number].insert(0, f"Chapter {number + 1}")
    bodies[1] += ["Yes."]
    bodies[3] += ["Yes."]
    heads = [f"A Tale {n}" if n % 2 else f"{n} The Author" for n in range(12)]
    data = pdf(*([head, *body] for head, body in zip(heads, bodies, strict=True)))
    assert read_corpus(data, "a.pdf").text.split("\n") == [it for body in bodies for it in body]

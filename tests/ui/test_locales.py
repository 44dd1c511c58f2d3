import ast
from collections import defaultdict
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from core.errors import Message
from core.locales import chinese
from ui.frame.text import md

ROOT = Path(__file__).parents[2]
SOURCES = [ROOT / "app.py", *(p for d in ("core", "ui", "pages") for p in (ROOT / d).rglob("*.py"))]
TRANSLATED = {"Message", "UserError", "tr", "md"}
SHOWN_KEYWORDS = {"label", "help", "placeholder", "text", "title_text", "alt"}
NOT_SHOWN = {"container", "html", "latex", "rerun", "fragment", "page_link", "switch_page", "form"}


def calls():
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call):
                yield path.relative_to(ROOT), ast.unparse(node.func), node


def templates():
    found = {}
    for path, name, call in calls():
        if name in TRANSLATED and isinstance(call.args[0], ast.Constant):
            found[call.args[0].value] = path
    return found


def fields(template):
    """Chinese has no plurals, so it leaves `{count:word|words}` out."""
    parts = Formatter().parse(template)
    return {(name, spec) for _, name, spec, _ in parts if name and "|" not in spec}


def test_every_message_has_a_translation():
    assert [
        f"{path}: {text}" for text, path in templates().items() if not chinese().get(text)
    ] == []


def test_every_translation_is_used():
    assert set(chinese()) - set(templates()) - {""} == set()


def test_a_translation_has_its_messages_fields():
    assert [en for en, zh in chinese().items() if en and fields(en) != fields(zh)] == []


def test_a_message_has_one_translation():
    where = defaultdict(list)
    for path in (ROOT / "core/locales/zh").glob("*.po"):
        with path.open("rb") as file:
            for entry in read_po(file):
                where[entry.id].append(path.name)
    assert {text: files for text, files in where.items() if text and len(files) > 1} == {}


def test_templates_are_literals_so_that_none_escapes_these_tests():
    built = ast.JoinedStr | ast.BinOp | ast.IfExp
    assert [
        f"{path}:{call.lineno}"
        for path, name, call in calls()
        if name in TRANSLATED
        and isinstance(call.args[0], built)
        and path not in (Path("core/locales/__init__.py"), Path("ui/frame/text.py"))
    ] == []


def test_no_widget_or_figure_shows_a_bare_english_string():
    bare = []
    for path, name, call in calls():
        if path.parts[0] == "core" or name in TRANSLATED:
            continue
        shown = [keyword.value for keyword in call.keywords if keyword.arg in SHOWN_KEYWORDS]
        if name.startswith("st.") and name.count(".") == 1 and name[3:] not in NOT_SHOWN:
            shown += call.args[:1]
        for value in shown:
            if isinstance(value, ast.Constant) and any(map(str.isalpha, str(value.value or ""))):
                bare.append(f"{path}:{call.lineno} {value.value}")
    assert bare == []


@pytest.mark.parametrize(
    ("typed", "markdown"),
    [
        ("plain words, 你好", "plain words, 你好"),
        ("**x**", "` **x** `"),
        ("a`b", "`` a`b ``"),
        ("www.example.com", "` www.example.com `"),
        ("a -- b", "` a -- b `"),
    ],
)
def test_markdown_parameters_are_shown_as_typed(typed, markdown):
    assert md("{outer}", outer=Message("**{word}**", word=typed)) == f"**{markdown}**"

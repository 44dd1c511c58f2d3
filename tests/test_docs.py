"""The examples in docstrings and in the docs all run."""

import doctest
import re
import sys
from importlib import import_module
from pathlib import Path

import pytest

import core.library

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(ROOT.glob("core/**/*.py"))
    if ">>> " in path.read_text("utf-8")
]


def snippets(page):
    """A block fenced as `py` is an excerpt; one fenced as `python` must run."""
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_a_docstrings_examples_give_what_they_show(name):
    failed, tried = doctest.testmod(import_module(name), optionflags=doctest.ELLIPSIS)
    assert tried and not failed


@pytest.mark.slow
@pytest.mark.parametrize("page", [*filter(snippets, PAGES)], ids=lambda page: page.name)
def test_a_pages_python_runs_from_top_to_bottom(page, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "tokentrail", core.library)
    monkeypatch.chdir(tmp_path)
    Path("book.txt").write_bytes((ROOT / "sample_corpus/tales_en.txt").read_bytes())
    exec("\n".join(snippets(page)).replace("from tokentrail.core", "from core"), {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_to_files_and_headings_that_exist(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.S | re.M)
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_worked_example_quotes_the_code_as_it_is():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    excerpts = re.findall(r"From `(\S+)`:\n\n```py\n(.*?)```", page, re.S)
    assert len(excerpts) == page.count("```py\n") > 0
    for path, code in excerpts:
        assert code in (ROOT / path).read_text("utf-8"), path

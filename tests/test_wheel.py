"""The package as a user gets it: built, installed outside the checkout, and run from elsewhere."""

import json
import os
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from benchmarks.driving import FAULTS, chromium, serving, settle

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The folder of the environment's commands. It borrows this one's dependencies."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "build", "-w", "-o", folder, ROOT], check=True)
    builder = venv.EnvBuilder()
    builder.create(folder / "env")
    context = builder.ensure_directories(folder / "env")
    packages = next((folder / "env").rglob("site-packages"))
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    [wheel] = folder.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "--python", context.env_exe]
    subprocess.run([*pip, "install", "--no-index", wheel], check=True)  # so its needs are met
    return Path(context.bin_path)


def run(command, folder, **environment):
    done = subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_command_serves_a_book_and_the_library_then_works_beside_a_users_core(
    installed, tmp_path
):
    """In this order, the library would trip over machine code that the app had cached."""
    (tmp_path / "book.txt").write_bytes((ROOT / "sample_corpus/tales_en.txt").read_bytes())
    command = [installed / "tokentrail", tmp_path / "book.txt"]
    with serving(command=command, folder=tmp_path) as server, chromium() as browser:
        page = browser.new_page()
        page.goto(f"{server.url}/Merges")
        settle(page)
        assert page.locator(".player").count() == 1
        assert page.locator(FAULTS).all_inner_texts() == []

    (tmp_path / "core.py").write_text("raise SystemExit('the wrong core')")
    script = """
import csv, json, logging, os, sys
import numpy, numba
state = lambda: (dict(os.environ), csv.field_size_limit(), logging.getLogger("pypdf").level)
before = state()
import tokentrail as tt
import tokentrail.core.bpe
tokenizer = tt.train_bpe("hug " * 5 + "pug " * 5 + "pun " * 12)
tt.picture(tokenizer).save("merges.html")
heavy = sorted({"streamlit", "torch", "sklearn"} & set(sys.modules))
print(json.dumps([tokenizer.merges[0].count, heavy, state() == before]))
"""
    assert json.loads(run([installed / "python", "-c", script], tmp_path)) == [17, [], True]
    assert "<script" in (tmp_path / "merges.html").read_text("utf-8")


def test_the_library_works_with_nowhere_to_cache_machine_code(installed, tmp_path):
    script = "import tokentrail as tt; print(tt.train_bpe('ab ab').merges[0].count)"
    nowhere = {"NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator", "NUMBA_CACHE_DIR": ""}
    assert run([installed / "python", "-c", script], tmp_path, **nowhere) == "2\n"


def test_the_notebook_walks_the_whole_trail(installed, tmp_path):
    script = """
import sys, nbclient, nbformat
notebook = nbformat.read(sys.argv[1], as_version=4)
nbclient.NotebookClient(notebook, timeout=900).execute()
outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
print(sum("<iframe" in output.get("data", {}).get("text/html", "") for output in outputs))
"""
    path = f"{installed}{os.pathsep}{os.environ['PATH']}"
    command = [installed / "python", "-c", script, ROOT / "examples/trail.ipynb"]
    assert run(command, tmp_path, PATH=path) == "5\n"

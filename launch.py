"""The `tokentrail` command.

tokentrail [FILE ...] [FLAGS]      serve the app on this computer; the files or folders appear as
                                   samples, and flags such as --server.port 8600 go to Streamlit
tokentrail tour FILE [--lang zh]   write the lecture tour as one HTML file
tokentrail fetch                   download the models and classics ahead of an offline demo
"""

import argparse
import logging
import os
import sys
import threading
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path

HERE = Path(__file__).resolve().parent

# For one person on their own computer. A flag, or a variable that is already set, wins.
LOCAL_DEFAULTS = {
    "STREAMLIT_SERVER_ADDRESS": "127.0.0.1",
    "STREAMLIT_SERVER_MAX_UPLOAD_SIZE": "250",  # 100 MB of text may be twice that as UTF-16
    "TOKENTRAIL_MAX_TEXT_MB": "100",
    "TOKENTRAIL_MEMORY_MB": "6000",
    "TOKENTRAIL_MAX_JOB_SECONDS": "0",  # no limit
}


def main() -> None:
    sys.path.insert(0, str(HERE))  # installed, `core` and `ui` lie inside this package
    match sys.argv[1:]:
        case ["fetch"]:
            fetch()
        case ["tour", *words]:
            tour(words)
        case ["-h" | "--help"]:
            print(__doc__)
        case words:
            files = list(takewhile(lambda word: not word.startswith("-"), words))
            serve([Path(file) for file in files], words[len(files) :])


def serve(files: list[Path], flags: list[str]) -> None:
    if missing := [str(file) for file in files if not file.exists()]:
        sys.exit(f"There is no file or folder {missing[0]}. See `tokentrail --help`.")
    if files:
        os.environ["TOKENTRAIL_CORPORA"] = os.pathsep.join(str(file.resolve()) for file in files)
    for name, value in LOCAL_DEFAULTS.items():
        os.environ.setdefault(name, value)
    from streamlit.web import cli

    threading.Thread(target=load_the_app, daemon=True).start()
    cli.main(["run", str(HERE / "app.py"), *flags], prog_name="tokentrail")


def load_the_app() -> None:
    """Streamlit would wait for the first visitor, whose browser takes a second or two to open."""
    from ui.frame import warm_up

    warm_up.start_scanner()
    import ui.trail  # noqa: F401 - every page begins with it


def tour(words: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="tokentrail tour")
    parser.add_argument("file", type=Path, help="the HTML file to write")
    parser.add_argument("--lang", choices=["en", "zh"], default="en")
    options = parser.parse_args(words)
    # Pages run here with no browser, which Streamlit would warn of.
    logging.getLogger("streamlit.runtime.scriptrunner_utils.script_run_context").disabled = True
    import ui.trail  # noqa: F401 - enters every page's settings and lesson
    from core.errors import UserError
    from ui.frame.tour_file import write_tour

    try:
        write_tour(options.file, language=options.lang, on_stop=print)
    except UserError as error:
        sys.exit(str(error))
    print(f"Wrote {options.file}.")


def fetch() -> None:
    from core.corpus.samples import fetch_classics
    from core.errors import UserError
    from core.hub import fetch_models

    failures = []
    downloads: dict[str, Callable[[], object]] = {
        "classics": fetch_classics,
        "models": fetch_models,
    }
    for name, download in downloads.items():
        print(f"Fetching the {name}…", flush=True)
        try:
            download()
        except UserError as error:
            failures.append(str(error))
    if failures:
        sys.exit("\n".join(failures))
    print("Everything is on this computer: Token Trail now works offline.")


if __name__ == "__main__":
    main()

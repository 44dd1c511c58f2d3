"""Run benchmarks on a quiet machine: `python -m benchmarks --corpora FOLDER [NAME ...]`."""

import argparse
import importlib
from pathlib import Path

from benchmarks.harness import FILES, Report

NAMES = [
    "segmentation",
    *("bpe", "embeddings", "projection", "ngram", "decoding", "transformer", "pretrained", "tasks"),
    *("scaling", "browser", "classroom"),
    "twin_words",
]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(NAMES)}; all by default")
    parser.add_argument("--corpora", type=Path, required=True, help="see docs/benchmarks.md")
    parser.add_argument("--quick", action="store_true", help="only the smallest inputs")
    parser.add_argument("--book", choices=FILES, help="transformer: only this corpus")
    options = parser.parse_args()
    if not options.corpora.is_dir():
        parser.error(f"{options.corpora} is not a folder; docs/benchmarks.md lists the corpora")
    for name in options.names or NAMES:
        report = Report(options.corpora, options.quick, options.book)
        importlib.import_module(f"benchmarks.{name}").run(report)


if __name__ == "__main__":
    main()

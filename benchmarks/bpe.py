"""BPE training and encoding beside rustbpe, Hugging Face tokenizers and tiktoken.

Everyone starts from one Python string, cuts it by GPT-2's pattern and may use two threads. The
peers parallelise over a list of texts, so they are given the string in chunks, cut off the clock.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sized
from functools import partial
from typing import Any

import rustbpe
import tiktoken
import tokenizers

from benchmarks.driving import ROOT
from benchmarks.harness import Report, timed
from core.bpe import Tokenizer, train_bpe
from core.compiled import WORKERS
from core.corpus.scanner_rules import GPT2_PATTERN
from core.corpus.words import fold_words, split_words

MERGES = 32_000
CHUNK = 50_000  # characters
REPEATS, ENCODING_REPEATS = 3, 7

_FIRST_CALLS = """
import time
from core.bpe import train_bpe
start = time.perf_counter()
train_bpe("hug pug pun " * 10_000).encode("hugs")
print(time.perf_counter() - start)
"""


def run(report: Report) -> None:
    os.environ["RAYON_NUM_THREADS"] = str(WORKERS)
    texts = {
        "English, 1 MB": report.text("wikipedia", 1),
        "Chinese, 1 MB": report.text("chinese", 1),
    }
    if not report.quick:
        texts["Chinese, all 3 MB"] = report.text("chinese")
        texts["English, 20 MB"] = report.text("wikipedia", 20)
        texts["Chinese, repeated to 20 MB"] = report.text("chinese", 20)
    report.section("BPE: first use in a process")
    with tempfile.TemporaryDirectory() as cache:
        report.row(compiling_s=_first_calls(cache), already_compiled_s=_first_calls(cache))
    warm = "hug 学习 " * 20_000
    long_words = " ".join(f"{number:040}" for number in range(5000))  # enough to use the trie
    for text in (warm, long_words):
        train_bpe(text).encode(text)
    split_words(warm)
    parts: dict[str, Callable[[str], dict[str, object]]] = {
        f"BPE: training up to {MERGES:,} merges on bytes": _training,
        "BPE: encoding held-out text to a list of ids": _encoding,
        "BPE in character mode, and the word splitter": _characters_and_words,
    }
    for title, measure in parts.items():
        report.section(title)
        for name, text in texts.items():
            if measure is not _encoding or "repeated" not in name:  # none of it is held out
                report.row(corpus=name, **measure(text))


def _training(text: str) -> dict[str, object]:
    chunks, size = _chunks(text), len(text.encode())
    ours_s, ours = timed(partial(train_bpe, text, merges=MERGES, unit="byte"), REPEATS)
    rust_s, rust = timed(partial(_train_rustbpe, chunks), REPEATS)
    hugging_face_s, hugging_face = timed(partial(_train_tokenizers, chunks))
    return {
        "ours_s": ours_s,
        "rustbpe_s": rust_s,
        "tokenizers_s": hugging_face_s,
        "times_rustbpe": rust_s / ours_s,
        "our_bytes_a_token": _rate(size, [ours.encode_array(text)]),
        "rustbpe_bytes_a_token": _rate(size, rust.batch_encode(chunks)),
        "tokenizers_bytes_a_token": _rate(size, hugging_face.encode_batch(chunks)),
    }


def _rate(size: int, batches: Iterable[Sized]) -> str:
    return f"{size / sum(map(len, batches)):.4f}"


def _encoding(text: str) -> dict[str, object]:
    """Trained on the first half, and timed on the second. Both sides build their tables once."""
    ours, text = (
        train_bpe(text[: len(text) // 2], merges=MERGES, unit="byte"),
        text[len(text) // 2 :],
    )
    chunks = _chunks(text)
    first_s, _ = timed(partial(ours.encode, text))
    ours_s, ids = timed(partial(ours.encode, text), ENCODING_REPEATS)
    peer = partial(_as_tiktoken(ours).encode_ordinary_batch, chunks, num_threads=WORKERS)
    peer_s, batches = timed(peer, ENCODING_REPEATS)
    return {
        "our_first_call_s": first_s,
        "ours_s": ours_s,
        "tiktoken_s": peer_s,
        "times_tiktoken": peer_s / ours_s,
        "same_ids": "yes" if ids == [token for batch in batches for token in batch] else "no",
    }


def _characters_and_words(text: str) -> dict[str, object]:
    train_s, tokenizer = timed(partial(train_bpe, text, merges=MERGES, unit="char"), REPEATS)
    split_s, words = timed(partial(split_words, text), REPEATS)
    return {
        "train_s": train_s,
        "encode_s": timed(partial(tokenizer.encode, text), REPEATS)[0],
        "split_words_s": split_s,
        "fold_words_s": timed(partial(fold_words, words), REPEATS)[0],
    }


def _chunks(text: str) -> list[str]:
    """Cut where a piece ends anyway, so that the peers see the same pieces."""
    piece_end, chunks, start = re.compile(r"(?<=\S)\s|(?<=\w)。"), [], 0
    while found := piece_end.search(text, start + CHUNK):
        chunks.append(text[start : found.start()])
        start = found.start()
    return [*chunks, text[start:]]


def _train_rustbpe(chunks: list[str]) -> Any:
    peer = rustbpe.Tokenizer()
    peer.train_from_iterator(iter(chunks), 256 + MERGES, pattern=GPT2_PATTERN)
    return peer


def _train_tokenizers(chunks: list[str]) -> Any:
    peer = tokenizers.Tokenizer(tokenizers.models.BPE())
    peer.pre_tokenizer = tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = tokenizers.trainers.BpeTrainer(
        vocab_size=256 + MERGES, initial_alphabet=peer.pre_tokenizer.alphabet(), show_progress=False
    )
    peer.train_from_iterator(chunks, trainer)
    return peer


def _as_tiktoken(ours: Tokenizer) -> tiktoken.Encoding:
    ranks = {ours.spell(token): token for token in range(ours.vocabulary_size)}
    return tiktoken.Encoding("ours", pat_str=GPT2_PATTERN, mergeable_ranks=ranks, special_tokens={})


def _first_calls(cache: str) -> float:
    environment = os.environ | {"NUMBA_CACHE_DIR": cache}
    command = [sys.executable, "-c", _FIRST_CALLS]
    return float(subprocess.check_output(command, cwd=ROOT, env=environment))

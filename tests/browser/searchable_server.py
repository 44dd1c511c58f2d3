"""Runs Streamlit with a short grace period, and searches its own memory when a test asks.

The test writes a pattern to the file `question` in the folder SEARCH_FOLDER. The file `answer` then
lists the objects that hold a match.
"""

import gc
import io
import json
import os
import re
import sys
import threading
import time
from collections import deque
from pathlib import Path
from types import FunctionType

import numpy as np
from google.protobuf.message import Message
from streamlit.web import cli

sys.path.insert(0, str(Path(__file__).parents[2]))

from ui.jobs import housekeeping

# A search holds every object, so a collection during one would free nothing.
searching = threading.Lock()
collect = gc.collect


def collect_between_searches(*generation):
    with searching:
        return collect(*generation)


def contents(value):
    """Tests the type itself: `isinstance` would wake up lazy modules and proxies."""
    kind = type(value)
    if issubclass(kind, str):
        return value.encode(errors="replace")
    if issubclass(kind, bytes | bytearray):
        return value
    if issubclass(kind, io.BytesIO) and not value.closed:
        return value.getvalue()
    if issubclass(kind, Message):
        return value.SerializePartialToString()
    if issubclass(kind, np.ndarray) and value.dtype.kind in "iuSU":
        return value.tobytes().replace(b"\0", b"")
    return b""


def holders(pattern):
    """Each match with the shortest way to it from a module or a running function."""
    frames = [it for key, it in sys._current_frames().items() if key != threading.get_ident()]
    roots = [sys.modules]
    for frame in frames:
        while frame:
            roots += frame.f_locals.values()
            frame = frame.f_back
    holder_of, found = {}, []
    for start in roots, gc.get_objects():  # the second round finds garbage too
        waiting = deque((it, None) for it in start if it is not roots)
        while waiting:
            value, holder = waiting.popleft()
            if id(value) not in holder_of:
                holder_of[id(value)] = holder
                if pattern.search(contents(value)):
                    found.append(way_to(value, holder_of))
                waiting += [(it, value) for it in gc.get_referents(value)]
    return found


def way_to(value, holder_of):
    names = []
    while value is not None:
        names.append(value.__qualname__ if type(value) is FunctionType else type(value).__name__)
        value = holder_of[id(value)]
    return " < ".join(names)


def answer_questions(folder):
    while True:
        time.sleep(0.1)
        if (folder / "question").exists():
            with searching:
                found = holders(re.compile((folder / "question").read_bytes()))
            (folder / "question").unlink()
            (folder / "draft").write_text(json.dumps(found))
            (folder / "draft").replace(folder / "answer")


housekeeping.GRACE_SECONDS = 3
gc.collect = collect_between_searches
folder = Path(os.environ["SEARCH_FOLDER"])
threading.Thread(target=answer_questions, args=[folder], daemon=True).start()
cli.main()

"""How a listed model reaches this machine's Hugging Face cache."""

from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from ..errors import UserError
from ..progress import OnProgress, Progress, keep_going
from .listing import MEGABYTE, Entry, entries

CONNECT_SECONDS = 5.0
# In the order of download. The weights come last, so a folder that has them is complete.
_MODEL_FILES = (
    *("config.json", "generation_config.json", "tokenizer.json", "tokenizer_config.json"),
    *("special_tokens_map.json", "added_tokens.json", "vocab.txt", "vocab.json", "merges.txt"),
    *("model-*.safetensors", "model.safetensors", "model.safetensors.index.json"),
)


def is_cached(entry: Entry) -> bool:
    """Whether it can be loaded now. Looks at the disk only."""
    return _cached_folder(entry) is not None


def _cached_folder(entry: Entry) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    last_files = ["tokenizer.json"] if entry.head == "tokenizer" else _MODEL_FILES[-2:]
    paths = (try_to_load_from_cache(entry.repository, name) for name in last_files)
    return next((Path(path).parent for path in paths if isinstance(path, str)), None)


def folder_of(entry: Entry) -> Path:
    folder = _cached_folder(entry)
    if folder is None:
        raise UserError(
            "{name} is not on this computer yet. Download it first ({size:g} MB).",
            name=entry.name,
            size=entry.megabytes,
        )
    return folder


@dataclass(frozen=True)
class Download:
    stopped: bool = False


class _StoppedError(Exception):
    """Unwinds a download whose `on_progress` asked to stop."""


def download(entry: Entry, *, on_progress: OnProgress = keep_going) -> Download:
    """Put the entry's files in the Hugging Face cache, unless they are there."""
    if is_cached(entry):
        return Download()
    import httpx2
    from huggingface_hub import hf_hub_download

    bar = _progress_bar(entry, on_progress)
    try:
        for name in _files_to_fetch(entry):
            hf_hub_download(entry.repository, name, tqdm_class=bar)
    except _StoppedError:
        return Download(stopped=True)
    except (OSError, httpx2.HTTPError) as error:
        raise UserError(
            "{name} could not be downloaded from Hugging Face. Check the connection and the free "
            "disk space, or run “tokentrail fetch” while online.",
            name=entry.name,
        ) from error
    return Download()


def _files_to_fetch(entry: Entry) -> list[str]:
    from huggingface_hub import model_info

    # One request with a short timeout and no retry: offline, this fails at once.
    listing = model_info(entry.repository, timeout=CONNECT_SECONDS).siblings or []
    patterns = ["tokenizer.json"] if entry.head == "tokenizer" else _MODEL_FILES
    offered = [file.rfilename for file in listing]
    names = [name for pattern in patterns for name in offered if fnmatch(name, pattern)]
    if entry.head != "tokenizer" and not any(name.endswith(".safetensors") for name in names):
        raise UserError(
            "{name} has no safetensors weights, and no other kind is safe to load. "
            "Pick another model.",
            name=entry.name,
        )
    return names


def _progress_bar(entry: Entry, on_progress: OnProgress) -> Any:
    """A silent tqdm class, which is how the hub's client reports the bytes it receives."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        furthest = 0.0  # the weights are nearly all of the bytes, so the longest bar is the whole

        def __init__(self, **options: Any) -> None:
            super().__init__(**{**options, "disable": True})

        def update(self, n: float = 1) -> None:
            self.n += n
            Bar.furthest = max(Bar.furthest, self.n)
            if on_progress(Progress(min(1.0, Bar.furthest / (entry.megabytes * MEGABYTE)))):
                raise _StoppedError

    return Bar


def fetch_models(announce: Callable[[str], object] = print) -> None:
    """Download everything on the list, ahead of an offline class."""
    for entry in entries():
        announce(f"{entry.repository} ({entry.head}, {entry.megabytes:g} MB)")
        download(entry)

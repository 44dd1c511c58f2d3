"""One download through the hub's client, on a thread of its own so that Stop need not wait."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from ..errors import UserError
from .listing import Entry

_CONNECT_SECONDS = 10.0
_MOST_RESTARTS = 2
# In the order of download. The weights come last, so a folder that has them is complete.
_MODEL_FILES = (
    *("config.json", "generation_config.json", "tokenizer.json", "tokenizer_config.json"),
    *("special_tokens_map.json", "added_tokens.json", "vocab.txt", "vocab.json", "merges.txt"),
    *("model-*.safetensors", "model.safetensors", "model.safetensors.index.json"),
)
# A Xet transfer cannot be stopped, and goes around HF_ENDPOINT. Small chunks give smooth progress.
_CLIENT_SETTINGS = {"HF_HUB_DISABLE_XET": True, "DOWNLOAD_CHUNK_SIZE": 256 * 1024}
_settings_found: list[dict[str, object]] = []  # by each transfer under way, oldest first
_settings_lock = threading.Lock()


class DamagedFileError(Exception):
    """A file arrived whole, but does not hold what its name says."""


def wanted_files(entry: Entry) -> tuple[str, ...]:
    return ("tokenizer.json",) if entry.head == "tokenizer" else _MODEL_FILES


class Transfer(threading.Thread):
    def __init__(self, entry: Entry) -> None:
        super().__init__(daemon=True)
        self.entry = entry
        self.received = 0  # bytes
        self.cancelled = False  # takes effect with the next chunk
        self.error: Exception | None = None

    def run(self) -> None:
        from huggingface_hub import hf_hub_download

        repository, revision = self.entry.repository, self.entry.revision
        try:
            with _plain_http():
                for name in self._file_names():
                    bar = self._progress_bar()
                    _check(
                        Path(hf_hub_download(repository, name, revision=revision, tqdm_class=bar))
                    )
        except Exception as error:  # the client, its proxies and its parsers share no base class
            self.error = error

    def _file_names(self) -> list[str]:
        from huggingface_hub import model_info

        entry = self.entry
        # One request with a short timeout and no retry: offline, this fails at once.
        info = model_info(entry.repository, revision=entry.revision, timeout=_CONNECT_SECONDS)
        offered = [file.rfilename for file in info.siblings or []]
        names = [
            name for wanted in wanted_files(entry) for name in offered if fnmatch(name, wanted)
        ]
        if not names:
            raise DamagedFileError("the list of files")
        if entry.head != "tokenizer" and not any(name.endswith(".safetensors") for name in names):
            raise UserError(
                "{name} has no safetensors weights, and no other kind is safe to load. "
                "Pick another model.",
                name=entry.name,
            )
        return names

    def _progress_bar(self) -> Any:
        """A silent tqdm class, which is how the client reports the bytes that it receives."""
        from tqdm import tqdm

        transfer = self

        class Bar(tqdm):  # type: ignore[misc]
            restarts = 0

            def __init__(self, **options: Any) -> None:
                super().__init__(**{**options, "disable": True})

            def update(self, n: int = 1) -> None:
                transfer.received += n
                # The client takes bytes back when it starts a cut file again, and would for ever.
                self.restarts += n < 0
                if transfer.cancelled or self.restarts > _MOST_RESTARTS:
                    raise ConnectionAbortedError

        return Bar


def _check(file: Path) -> None:
    """Remove a file that cannot be read, such as an error page, which the cache would keep."""
    from safetensors import SafetensorError, safe_open

    try:
        if file.suffix == ".json":
            json.loads(file.read_bytes(), object_hook=lambda _: None)
        elif file.suffix == ".safetensors":
            with safe_open(file, framework="numpy"):
                pass
    except (ValueError, SafetensorError) as error:
        file.resolve().unlink()  # the cache's folders hold links to its files
        file.unlink(missing_ok=True)
        raise DamagedFileError(file.name) from error


@contextmanager
def _plain_http() -> Iterator[None]:
    """The client has only process-wide settings. The last transfer to end puts them back."""
    from huggingface_hub import constants

    with _settings_lock:
        _settings_found.append({name: getattr(constants, name) for name in _CLIENT_SETTINGS})
        vars(constants).update(_CLIENT_SETTINGS)
    try:
        yield
    finally:
        with _settings_lock:
            vars(constants).update(_settings_found.pop())

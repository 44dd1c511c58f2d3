"""How a listed model reaches this machine's Hugging Face cache."""

import errno
import json
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..errors import Message, UserError
from ..progress import OnProgress, Progress, keep_going
from .listing import MEGABYTE, Entry, entries
from .transfer import DamagedFileError, Transfer, wanted_files

_SECONDS_BETWEEN_REPORTS = 0.1


def is_cached(entry: Entry) -> bool:
    """Whether it can be loaded now. Looks at the disk only."""
    return _cached_folder(entry) is not None


def _cached_folder(entry: Entry) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    last_files = wanted_files(entry)[-2:]
    paths = (
        try_to_load_from_cache(entry.repository, name, revision=entry.revision)
        for name in last_files
    )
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


def download(entry: Entry, *, on_progress: OnProgress = keep_going) -> Download:
    """Put the entry's files in the Hugging Face cache, unless they are there.

    They come from the hub that `HF_ENDPOINT` names, by default huggingface.co.
    """
    if is_cached(entry):
        return Download()
    transfer = Transfer(entry)
    transfer.start()
    try:
        while transfer.is_alive():
            transfer.join(_SECONDS_BETWEEN_REPORTS)
            fraction = min(1.0, transfer.received / (entry.megabytes * MEGABYTE))
            if on_progress(Progress(fraction)) and transfer.is_alive():
                return Download(stopped=True)
    finally:
        transfer.cancelled = True
    if isinstance(transfer.error, UserError):
        raise transfer.error
    if transfer.error is not None:
        raise _explained(transfer.error, entry) from transfer.error
    return Download()


def _explained(error: Exception, entry: Entry) -> UserError:
    """The error's own text is left out: it may hold a path, or a proxy's password."""
    disk_faults = (errno.ENOSPC, errno.EDQUOT, errno.EACCES, errno.EROFS, errno.ENOTDIR)
    if isinstance(error, OSError) and error.errno in disk_faults:
        return UserError(
            "{name} could not be saved: the disk is full, or the cache folder cannot be written. "
            "Free {size:g} MB, or set HF_HOME to another folder.",
            name=entry.name,
            size=entry.megabytes,
        )
    if isinstance(error, json.JSONDecodeError | DamagedFileError):
        cause = Message("what arrived was not the model, and may be a proxy's or a login page")
    elif any(urllib.request.getproxies().get(scheme) for scheme in ("http", "https", "all")):
        cause = Message("the connection through this computer's proxy failed")
    else:
        cause = Message("the connection failed, or Hugging Face refused it")
    return UserError(
        "{name} could not be downloaded: {cause}. Check the connection and try again. Where "
        "huggingface.co is blocked, as in mainland China, set HF_ENDPOINT to a mirror's address "
        "before you start Token Trail.",
        name=entry.name,
        cause=cause,
    )


def fetch_models(announce: Callable[[str], object] = print) -> None:
    """Download everything on the list, ahead of an offline class."""
    for entry in entries():
        announce(f"{entry.repository} ({entry.head}, {entry.megabytes:g} MB)")
        download(entry)

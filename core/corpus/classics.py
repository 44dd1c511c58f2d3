"""Public-domain books, downloaded on request, checked against their hash and kept on disk."""

import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from ..errors import UserError

_HOST = "https://raw.githubusercontent.com"
_TIMEOUT_SECONDS = 15


@dataclass(frozen=True)
class Classic:
    file: str  # its name in the cache
    url: str
    sha256: str
    encoding: str
    megabytes: float

    @property
    def is_cached(self) -> bool:
        return (cache_folder() / self.file).is_file()

    def fetch(self) -> Path:
        """The cached file, downloaded first if it is missing or damaged."""
        import pooch

        try:
            path = pooch.retrieve(
                self.url,
                known_hash=f"sha256:{self.sha256}",
                fname=self.file,
                path=cache_folder(),
                downloader=pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS),
            )
        except PermissionError as error:
            raise UserError(
                "{name} could not be saved. Set TOKENTRAIL_CACHE to a folder that can be written.",
                name=self.file,
            ) from error
        except OSError as error:
            raise UserError(
                "{name} could not be downloaded. Check the internet connection, or choose a "
                "sample that needs no download.",
                name=self.file,
            ) from error
        except ValueError as error:
            raise UserError(
                "What arrived for {name} is not the expected text, so it was discarded. "
                "A Wi-Fi sign-in page can cause this: sign in and try again.",
                name=self.file,
            ) from error
        return Path(path)


def cache_folder() -> Path:
    import pooch

    return Path(os.environ.get("TOKENTRAIL_CACHE") or pooch.os_cache("tokentrail"))


def _address(repository: str, commit: str, path: str) -> str:
    return f"{_HOST}/{repository}/{commit}/{quote(path)}"


CLASSICS = {
    "shakespeare": Classic(
        file="shakespeare.txt",
        url=_address(
            "karpathy/char-rnn",
            "6f9487a6fe5b420b7ca9afb0d7c078e37c1d1b4e",
            "data/tinyshakespeare/input.txt",
        ),
        sha256="86c4e6aa9db7c042ec79f339dcb96d42b0075e16b8fc2e86bf0ca57e2dc565ed",
        encoding="utf-8",
        megabytes=1.1,
    ),
    "grimm": Classic(
        file="grimm.txt",
        url=_address(
            "GITenberg/Grimms-Fairy-Tales_2591",
            "9991a30953853be9b40751408c3ad0d3af314fb7",
            "2591-0.txt",
        ),
        sha256="3090ed9c87b91509ee59a4d8124cc9f09b80d513c446124059bdb6f214a4481b",
        encoding="utf-8",
        megabytes=0.6,
    ),
    "xiyouji": Classic(
        file="xiyouji.txt",
        url=_address(
            "limchiahooi/nlp-chinese", "842e7cd78162a8caab90c0db1791a18d001f26ae", "西游记.txt"
        ),
        sha256="7c01d106930e729f6b9d9e6d5eed4a03ed767efa54e0614f0d00341bdb19c571",
        encoding="gb18030",
        megabytes=1.4,
    ),
}

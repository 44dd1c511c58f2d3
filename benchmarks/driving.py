"""Serves the app on loopback and drives it in Chromium, for benchmarks and browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, sync_playwright

ROOT = Path(__file__).parents[1]
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")

FAULTS = "[data-testid=stException], [data-testid=stAlertContentError]"

_SETTLED = """() =>
    document.querySelector('[data-testid=stApp]')?.dataset.testScriptState === 'notRunning'
    && document.querySelector('[data-testid=stElementContainer]')
    && !document.querySelector('[class*=st-key-waiting], [data-testid=stSkeleton]')
    && !document.querySelector('[data-stale=true]')
"""


@dataclass(frozen=True)
class Server:
    url: str
    pid: int


@contextmanager
def serving(
    script: Path = ROOT / "app.py",
    *,
    command: Sequence[str | Path] = (),
    folder: Path = ROOT,
    port: int = 0,
    **environment: str,
) -> Iterator[Server]:
    """Streamlit runs `script`, unless another `command` that takes its flags is given."""
    if not port:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
    flags = ["--server.address=127.0.0.1", f"--server.port={port}", "--server.headless=true"]
    command = command or [sys.executable, "-m", "streamlit", "run", script]
    process = subprocess.Popen(
        [*command, *flags], cwd=folder, env=os.environ | environment, stdout=subprocess.DEVNULL
    )
    try:
        while not _listening(port):
            if process.poll() is not None:
                raise RuntimeError("The server ended before it could listen.")
            time.sleep(0.05)
        yield Server(f"http://127.0.0.1:{port}", process.pid)
    finally:
        process.kill()
        process.wait()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        # Software WebGL, for the 3D map on a machine with no GPU.
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--enable-unsafe-swiftshader"]
        )


def settle(page: Page, seconds: float = 180) -> None:
    """Wait until the page has run to its end and no job is pending."""
    while True:
        page.wait_for_function(_SETTLED, timeout=seconds * 1000)
        page.wait_for_timeout(300)  # long enough for a rerun to begin, if one is due
        if page.evaluate(f"() => Boolean(({_SETTLED})())"):
            return


def upload(page: Page, name: str, data: bytes) -> None:
    """On Home, bring a file and wait until it has been taken or refused."""
    chooser = page.locator("input[type=file]").element_handle()
    chooser.set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
    page.wait_for_function("chooser => !chooser.isConnected", arg=chooser, timeout=180_000)
    settle(page)


def page_link(page: Page, code: str) -> Locator:
    return page.locator(f".st-key-link-{code} a, .st-key-here-{code} a")


def go(page: Page, code: str) -> None:
    """Follow the bar's link to a page, and wait until that is drawn."""
    page_link(page, code).click()
    page.locator(f".st-key-here-{code}").wait_for()
    settle(page)


def sub_views(page: Page) -> Locator:
    return page.locator("[class*=st-key-tabs-]").first.locator("button")


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

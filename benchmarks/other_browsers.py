"""Drives Debian's Firefox and WebKitGTK, which Playwright cannot, with WebDriver's commands."""

import json
import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import httpx2

from benchmarks.driving import _listening

PROGRAMS = {"firefox": ["firefox-esr"], "webkit": ["WebKitWebDriver", "xvfb-run"]}

# By WebDriver's path, the same command in Firefox's own protocol, Marionette.
_MARIONETTE = {
    "url": "Navigate",
    "execute/sync": "ExecuteScript",
    "actions": "PerformActions",
    "window/rect": "SetWindowRect",
}
# `all(selector)` also looks inside shadow roots, where the players are.
_FIND = """
const all = (selector, root = document) => [
    ...root.querySelectorAll(selector),
    ...[...root.querySelectorAll("*")].flatMap(
        (it) => it.shadowRoot ? all(selector, it.shadowRoot) : []),
];
"""


@dataclass
class Driver:
    send: Callable[[str, dict[str, object]], Any]

    def open(self, url: str) -> None:
        self.send("url", {"url": url})

    def evaluate(self, expression: str, *arguments: object) -> Any:
        return self.send(
            "execute/sync", {"script": f"{_FIND} return {expression}", "args": arguments}
        )

    def wait_for(self, expression: str, seconds: float = 120) -> Any:
        deadline = time.monotonic() + seconds
        while not (value := self.evaluate(expression)):
            if time.monotonic() > deadline:
                raise TimeoutError(expression)
            time.sleep(0.2)
        return value

    def click(self, selector: str) -> None:
        """With the mouse, on the first match."""
        box = self.wait_for(
            f"all({selector!r}).map((it) => "
            "(it.scrollIntoView({block: 'nearest'}), it.getBoundingClientRect().toJSON()))[0]"
        )
        x, y = int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)
        moves = [
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self.send("actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": moves}]})


@contextmanager
def firefox(folder: Path) -> Iterator[Driver]:
    port = _free_port()
    (folder / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = ["firefox-esr", "--headless", "--marionette", "--profile", str(folder)]
    with _running(command, folder, port), socket.create_connection(("127.0.0.1", port)) as link:
        incoming, numbers = link.makefile("rb"), count()

        def receive() -> Any:
            length = b"".join(iter(lambda: incoming.read(1) or b":", b":"))
            return json.loads(incoming.read(int(length)))

        def call(name: str, parameters: dict[str, object]) -> Any:
            message = json.dumps([0, next(numbers), f"WebDriver:{name}", parameters]).encode()
            link.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = receive()
            if error:
                raise RuntimeError(error["message"])
            return result.get("value")

        receive()  # its greeting
        call("NewSession", {})
        yield _sized(Driver(lambda path, parameters: call(_MARIONETTE[path], parameters)))


@contextmanager
def webkit(folder: Path) -> Iterator[Driver]:
    port = _free_port()
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
    with (
        _running([*screen, "WebKitWebDriver", f"--port={port}"], folder, port),
        httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=180, trust_env=False) as client,
    ):

        def call(path: str, parameters: dict[str, object]) -> Any:
            response = client.post(path, json=parameters)
            if response.is_error:
                raise RuntimeError(response.text)
            return response.json()["value"]

        session = call("session", {"capabilities": {}})["sessionId"]
        yield _sized(Driver(lambda path, parameters: call(f"session/{session}/{path}", parameters)))


def _sized(driver: Driver) -> Driver:
    driver.send("window/rect", {"width": 1280, "height": 850})
    return driver


@contextmanager
def _running(command: list[str], home: Path, port: int) -> Iterator[None]:
    """Until the block ends, when the program and all that it started are stopped."""
    process = subprocess.Popen(
        command,
        env=os.environ | {"HOME": str(home)},
        stdout=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        while not _listening(port):
            if process.poll() is not None:
                raise RuntimeError(f"{command[0]} ended before it could listen.")
            time.sleep(0.1)
        yield
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])

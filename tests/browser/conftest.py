"""A browser, servers and the `turnback` command, all on loopback.

The environment names what is tested: TURNBACK, the command; TURNBACK_WEB, the app; and CADDY.
"""

import functools
import http.server
import os
import shutil
import subprocess
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser, sync_playwright
from tab import Tab

TURNBACK = str(Path(os.environ["TURNBACK"]).resolve())
WEB = Path(os.environ["TURNBACK_WEB"]).resolve()
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1024, "height": 700}}
FLAGS = [
    # No name leads anywhere but to this computer. One that is not localhost gives no secure page.
    "--host-resolver-rules=MAP lan.test 127.0.0.1, MAP * ~NOTFOUND,"
    " EXCLUDE localhost, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-quic",
    "--disable-audio-output",
    "--enable-unsafe-swiftshader",
]


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def person(browser: Browser) -> Iterator[Callable[..., Tab]]:
    """Gives people, each with a browser's storage of their own."""
    contexts = []

    def new(is_phone: bool = False, **options: Any) -> Tab:  # noqa: ANN401
        contexts.append(browser.new_context(**(PHONE if is_phone else DESKTOP), **options))
        return Tab(contexts[-1].new_page(), is_phone)

    yield new
    for context in contexts:
        context.close()


class Files(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@pytest.fixture(scope="session")
def site() -> Iterator[str]:
    """The app on a plain host of static files, below its root."""
    handler = functools.partial(Files, directory=WEB.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}/{WEB.name}/"
        host.shutdown()


class Shell:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.started: list[subprocess.Popen[str]] = []
        self.environment = os.environ | {"TURNBACK_DATA_DIR": str(folder / "data")}

    def start(self, *words: object, program: str = TURNBACK) -> subprocess.Popen[str]:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        command = [program, *map(str, words)]
        self.started.append(
            subprocess.Popen(command, cwd=self.folder, env=self.environment, **pipes)
        )
        return self.started[-1]

    def run(self, *words: object, typed: str = "") -> str:
        process = self.start(*words)
        output, _ = process.communicate(typed, timeout=120)
        assert process.returncode == 0, output
        return output

    def serve(self, *flags: str) -> str:
        """Gives the address of a new server's page."""
        usual = ["--listen", "127.0.0.1:0", "--bot-pace", 0, "--log-level", "error", "--web", WEB]
        data = ["--data", f"server-{len(self.started)}"]
        url = self.start("serve", *usual, *data, *flags).stdout.readline()
        return url.strip().replace("ws", "http", 1) + "/"


@pytest.fixture
def shell(tmp_path: Path) -> Iterator[Shell]:
    shell = Shell(tmp_path)
    yield shell
    for process in shell.started:
        process.kill()
        process.wait()

"""A person at a page, who finds its controls by their roles and names."""

import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page, expect

# Far longer than anything takes, even on a busy machine.
PATIENCE = 60
expect.set_options(timeout=PATIENCE * 1000)

Name = str | re.Pattern[str]


class Tab:
    def __init__(self, page: Page, is_phone: bool) -> None:
        self.page = page
        self.is_phone = is_phone
        page.set_default_timeout(PATIENCE * 1000)

    def opens(self, url: str) -> "Tab":
        self.page.goto(url)
        return self.has_loaded()

    def reloads(self) -> "Tab":
        self.page.reload()
        return self.has_loaded()

    def has_loaded(self) -> "Tab":
        expect(self.page.get_by_role("alert")).to_be_hidden()
        return self

    def control(self, name: Name, role: Any = "button") -> Locator:  # noqa: ANN401
        return (
            self.page.locator("#mirror")
            .get_by_role(role, name=name, exact=True, disabled=False)
            .first
        )

    def has(self, name: Name, role: str = "button") -> bool:
        return self.control(name, role).count() > 0

    def texts(self) -> list[str]:
        script = "all => all.map(it => it.getAttribute('aria-label') ?? it.textContent)"
        return self.page.locator("#mirror > div").evaluate_all(script)

    def can_see(self, text: str) -> bool:
        return any(text in shown for shown in self.texts())

    def waits_until(self, what: object, holds: Callable[[], object]) -> "Tab":
        began = time.monotonic()
        while not holds():
            assert time.monotonic() - began < PATIENCE, f"never saw {what}, only {self.texts()}"
            self.page.wait_for_timeout(50)
        return self

    def sees(self, text: str) -> "Tab":
        return self.waits_until(text, lambda: self.can_see(text))

    def frames(self, count: int = 3) -> None:
        """Returns once the app has drawn, and its elements have followed."""
        for _ in range(count):
            self.page.evaluate("new Promise(requestAnimationFrame)")
        self.page.wait_for_timeout(60)

    def place_of(self, name: Name, role: str, across: float = 0.5) -> tuple[float, float]:
        """A point on a control, once it has been scrolled into sight and has come to rest."""
        self.waits_until(name, lambda: self.has(name, role))
        size = self.page.viewport_size
        earlier = None
        for _ in range(100):
            box = self.control(name, role).bounding_box()
            x, y = box["x"] + box["width"] * across, box["y"] + box["height"] / 2
            assert 0 <= x <= size["width"], f"{name} is off the side of the screen"
            if box == earlier and 0 <= y <= size["height"]:
                return x, y
            if box == earlier:
                self.page.mouse.move(5, size["height"] / 2)
                self.page.mouse.wheel(0, y - size["height"] / 2)
                # Or a finger that comes down elsewhere would count as a drag from here.
                self.frames()
                self.page.dispatch_event("canvas", "mouseleave")
            earlier = box
            self.frames()
        raise AssertionError(f"{name} never came to rest in sight")

    def presses(self, name: Name, role: str = "button", across: float = 0.5) -> "Tab":
        x, y = self.place_of(name, role, across)
        if self.is_phone:
            self.page.touchscreen.tap(x, y)
        else:
            self.page.mouse.click(x, y)
        self.frames()
        return self

    def answers(self, name: Name, across: float = 0.5) -> "Tab":
        """Makes a move. A question takes no click until there has been time to read it."""
        self.waits_until(name, lambda: self.has(name)).page.wait_for_timeout(300)
        return self.presses(name, across=across)

    def types(self, field: str, text: str, then: str | None = None) -> "Tab":
        return self.presses(field, "textbox").types_on(text, then)

    def types_on(self, text: str, then: str | None = None) -> "Tab":
        # This is what brings a phone's keyboard up, and how that sends its letters.
        expect(self.page.locator("canvas + input")).to_be_focused()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)
        self.frames()
        if then:
            self.page.keyboard.press(then)
            self.frames()
        return self

    def gives(self, button: str, *paths: Path) -> "Tab":
        """Answers the dialog that a button opens."""
        with self.page.expect_file_chooser() as dialog:
            self.presses(button)
        dialog.value.set_files(list(paths))
        return self

    def downloads_the_log(self, path: Path) -> Path:
        self.presses("Menu" if self.is_phone else re.compile("[Ss]aved$"))
        with self.page.expect_download() as download:
            self.presses("Download the log")
        download.value.save_as(path)
        return path

    def step(self) -> int:
        self.sees("Timeline")
        return int(self.control("Timeline", "slider").get_attribute("aria-valuenow"))

    def link(self) -> str:
        self.sees("://")
        return next(text for text in self.texts() if re.match("https?://", text))

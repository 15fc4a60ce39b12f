"""Running `sectorsmith serve`, and working its page as a referee would. The benchmark uses this too."""

import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

PATIENCE_MS = 90_000
_PIXEL = """(address) => {
  const { camera, hexes } = Atlas;
  const { x, y } = camera.toScreen(hexes.centre(hexes.parse(address)));
  const { left, top } = document.getElementById("map").getBoundingClientRect();
  return [x + left, y + top];
}"""
_SETTLED = """async (mark) => {
  const { ask } = await import("../editor/scripts/server.js");
  const { revision } = await ask("state");
  while (Number(document.body.dataset[mark] ?? 0) < revision) await new Promise((go) => setTimeout(go, 15));
}"""

_HOLD = """(call) => {
  const usual = fetch;
  const { promise, resolve } = Promise.withResolvers();
  window.held = promise;
  window.fetch = async (url, options) => {
    if (!String(url).endsWith(`/api/${call}`)) return usual(url, options);
    window.fetch = usual;
    const value = await (await usual(url, options)).json();
    await new Promise((release) => resolve({ release }));
    return { ok: true, json: () => value };
  };
}"""


@contextmanager
def serving(file):
    """Yield the address that the command prints, and its process."""
    command = [sys.executable, "-m", "sectorsmith", "serve", str(file), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.terminate()


class Editor:
    """One tab. `errors` gathers what its scripts throw."""

    def __init__(self, browser, address, view="", size=(1280, 900)):
        self.page = page = browser.new_page(
            viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce"
        )
        page.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        self.address, self.errors = address, []
        self._devtools = page.context.new_cdp_session(page)
        self._devtools.send("Performance.enable")
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.goto(f"{address}#{view}")
        self.pane, self.dialog = page.locator("#workbench"), page.locator("dialog[open]")
        self.settle()

    def settle(self, mark="settled"):
        """Wait until the whole page shows the campaign or, with `shown`, until the edited sector does."""
        self.page.evaluate(_SETTLED, mark)

    def cpu_time(self):
        """Return the seconds that the page's own process has used."""
        metrics = self._devtools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "ProcessTime")

    @contextmanager
    def saving(self, call="change", status=200):
        with self.page.expect_response(f"**/api/{call}") as answer:
            yield
        assert answer.value.status == status, answer.value.text()

    @contextmanager
    def unanswered(self, call, action):
        """Do what makes a call, and keep the server's answer from the page until the block ends."""
        self.page.evaluate(_HOLD, call)
        action()
        self.page.evaluate("held.then(() => {})")
        yield
        self.page.evaluate(
            "held.then(({ release }) => release()).then(() => new Promise(requestAnimationFrame))"
        )

    def press(self, words, within=None):
        (within or self.page).get_by_role("button", name=words, exact=True).click()

    def chip(self, words, within=None):
        (within or self.pane).get_by_label(words, exact=True).check()

    def pixel(self, address):
        return self.page.evaluate(_PIXEL, address)

    def click(self, address):
        self.page.mouse.click(*self.pixel(address))

    def open(self, address):
        self.click(address)
        expect(self.pane.locator("header")).to_contain_text(f"Hex {address}")

    def paint(self, first, last=None):
        with self.saving():
            self.page.mouse.move(*self.pixel(first))
            self.page.mouse.down()
            self.page.mouse.move(*self.pixel(last or first))
            self.page.mouse.up()

    def field(self, key):
        return self.pane.locator(f'[data-key="{key}"]').first

    def type(self, key, text, status=200):
        box = self.field(key).locator("input, textarea").first
        box.fill(text)
        with self.saving(status=status):
            box.blur()

    def fill_in(self, button, **values):
        """Fill in the open dialog's fields, by their labels, and send it."""
        for label, text in values.items():
            self.dialog.get_by_label(label, exact=True).fill(text)
        with self.saving():
            self.press(button, self.dialog)
        expect(self.dialog).to_have_count(0)

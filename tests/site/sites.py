"""Writing an atlas, and visiting it as a reader who would notice any error or any call to the outside."""

from contextlib import contextmanager
from math import sqrt
from urllib.parse import parse_qsl, urlsplit

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from exporters.maps.themes import theme_names
from exporters.options import Options
from exporters.site.assets import asset_files
from pipeline import hexes
from pipeline.charting import SURFACE_NEEDS
from tests.formats.building import built

PATIENCE_MS = 20_000  # a busy machine is no failure
expect.set_options(timeout=PATIENCE_MS)

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
SMALL_DESK = {"viewport": {"width": 900, "height": 520}}  # for globes, which are drawn without a GPU here
PHONE = {"viewport": {"width": 375, "height": 740}, "is_mobile": True, "has_touch": True}
ON_ITS_SIDE = PHONE | {"viewport": {"width": 667, "height": 375}}
A4_TEXT = {"viewport": {"width": 703, "height": 1024}}  # the sheet inside its margins

on_desk_and_phone = pytest.mark.parametrize(
    "visit", [DESKTOP, PHONE], ids=["desktop", "phone"], indirect=True
)

# A new window costs more than most tests, so there is one for each device. The atlas stores nothing in it.
_windows = {}
_SETTLED = """() => {
  const { camera, chart } = Atlas;
  if (document.getElementById("map").ariaBusy !== "false" || camera.moving) return false;
  const inView = chart.sectorsIn(camera.box);
  const hasWorlds = inView.length > 16 || inView.every((sector) => sector.mapData); // more are only outlined
  return hasWorlds || !!document.getElementById("load-trouble");
}"""
_OUT_OF_SIGHT = """(all) => all.filter((each) => {
  const { left, right, top, bottom } = each.getBoundingClientRect();
  const isOnTop = (x) => each.contains(document.elementFromPoint(x, (top + bottom) / 2));
  return right > left && !(isOnTop(left + 3) && isOnTop(right - 3));
}).map((each) => each.textContent)"""


def with_surfaces_at(label, sector, cartographer, needs=()):
    """Return the sector with the places and surfaces of only one system, since all take too long."""
    (deep,) = cartographer.chart([hexes.parse_position(label)], {*needs, *SURFACE_NEEDS}).systems
    return replace(sector, systems=tuple(deep if each.hex == label else each for each in sector.systems))


def write_site(folder, sectors, **options):
    for path, data in built(sectors, **options).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    return folder


def violations(page, axe):
    """Return each rule of axe-core that the page breaks, with the theme and the first element that does.

    The pages of two themes differ only in colour. So each theme's sheet is laid over this page in turn, and
    only the rules of colour are run again.
    """

    def run(theme, **options):
        options |= {"preload": False, "resultTypes": ["violations"]}
        found = page.evaluate("(options) => axe.run(options)", options)["violations"]
        return [(each["id"], theme, each["nodes"][0]["html"]) for each in found]

    page.evaluate(axe)
    found = run(Options().theme)
    for theme in sorted(set(theme_names()) - {Options().theme}):
        sheet = dict(asset_files(Options(theme=theme)))["atlas.site/styles/theme.css"]
        page.add_style_tag(content=sheet.decode())
        found += run(theme, runOnly=["color-contrast", "link-in-text-block"])
    return found


@contextmanager
def on_paper(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    try:
        yield page
    finally:
        page.emulate_media(media="null")


def out_of_sight(page, selector):
    """Return the words of those elements that are partly off the side of the screen, or covered."""
    return page.locator(selector).evaluate_all(_OUT_OF_SIGHT)


class Visit:
    def __init__(self, page, root, has_touch):
        self.page, self.root = page, root
        self.choose = page.touchscreen.tap if has_touch else page.mouse.click
        self.requests, self.errors = [], []
        page.set_default_timeout(PATIENCE_MS)
        self._listeners = {
            "request": lambda request: self.requests.append(request.url),
            "requestfailed": self._failed,
            "pageerror": lambda error: self.errors.append(str(error)),
            "console": self._logged,
            "dialog": lambda dialog: (self.errors.append(dialog.message), dialog.dismiss()),
        }
        for event, listener in self._listeners.items():
            page.on(event, listener)

    def leave(self):
        self.page.goto("about:blank")
        self.page.unroute_all()
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)

    def _logged(self, message):
        if "GPU stall" not in message.text:  # which Chromium says of any WebGL on a machine without a GPU
            self.errors.append(message.text)

    def _failed(self, request):
        if "ABORTED" not in request.failure:  # as when a link is followed while a font is loading
            self.errors.append(request.url)

    def open(self, address="index.html"):
        self.page.goto(self.root + address)
        return self.settled() if address.startswith("index.html") else self.page

    def settled(self):
        """Wait until the map shows what the address asks, has come to rest, and has its worlds."""
        self.page.wait_for_function(_SETTLED)
        return self.page

    @property
    def state(self):
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).fragment))

    @property
    def view(self):
        """The middle of the map in parsecs, and its pixels to a parsec."""
        self.settled()
        return tuple(map(float, self.state["view"].split(",")))

    def pixel_of(self, position):
        x, y, zoom = self.view
        box = self.page.locator("#map").bounding_box()
        across, down = position[0] * sqrt(3) / 2 - x, position[1] + position[0] % 2 / 2 - y
        return box["x"] + box["width"] / 2 + across * zoom, box["y"] + box["height"] / 2 + down * zoom

    @contextmanager
    def holding(self, path):
        """Keep a file from arriving until the block ends. The page must be opened within it."""
        held = []
        self.page.route(f"**/{path}", lambda route: held.append(route))
        with self.page.expect_request(f"**/{path}"):
            yield
        for route in held:
            route.continue_()
        self.page.unroute(f"**/{path}")

    def after_timers(self, milliseconds):
        """Wait until the page's timers of up to this length have run. A browser runs them in order."""
        self.page.evaluate("(delay) => new Promise((done) => setTimeout(done, delay))", milliseconds)

    def loaded(self, ending):
        return [url.removeprefix(self.root) for url in self.requests if url.endswith(ending)]


@contextmanager
def visiting(browser, root, device=DESKTOP, reduced_motion="reduce", **settings):
    """`root` is a folder or a URL. Leaving fails if anything was logged, or asked for from outside it."""
    root = root if isinstance(root, str) else f"{root.as_uri()}/"
    if (key := (browser, repr(device | settings))) not in _windows:
        _windows[key] = browser.new_page(**device, **settings)
    visit = Visit(_windows[key], root, device.get("has_touch"))
    visit.page.emulate_media(reduced_motion=reduced_motion)
    try:
        yield visit
    finally:
        visit.leave()
    assert visit.errors == []
    assert [url for url in visit.requests if not url.startswith(root)] == []

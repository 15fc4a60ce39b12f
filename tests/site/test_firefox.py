"""A walk through the atlas in Firefox, which Playwright cannot drive. Selenium drives it by geckodriver."""

import os
import shutil

import pytest
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.programs import program
from tests.site.sites import PATIENCE_MS

pytestmark = pytest.mark.slow


@pytest.fixture
def firefox():
    if not (driver := os.environ.get("GECKODRIVER") or shutil.which("geckodriver")):
        pytest.skip("no geckodriver: install it from conda-forge, or set GECKODRIVER to its path")
    options = FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    with Firefox(options, FirefoxService(driver)) as browser:
        yield browser


def test_search_dossier_diagram_route_and_back(firefox, site):
    def until(script):
        WebDriverWait(firefox, PATIENCE_MS / 1000).until(lambda _: firefox.execute_script(f"return {script}"))

    def find(selector):
        until(f"!!document.querySelector('{selector}')")
        return firefox.find_element("css selector", selector)

    firefox.get((site / "index.html").as_uri())
    until("location.hash.includes('view=')")
    ActionChains(firefox).send_keys("/", "lodz", Keys.ENTER).perform()
    assert find(".dossier h2").text == "Łódź"
    find("#tiles svg")

    for close in (lambda: find("dialog button").click(), firefox.back):
        find(".diagram").click()
        find("dialog[open]")
        close()
        until("!document.querySelector('dialog')")

    find("[data-end=from]").click()
    find("#route-to").send_keys("bolt", Keys.TAB)
    assert find("#legs tbody tr:last-child").text.split()[1:3] == ["Bolthole", "hidden"]

    firefox.get((site / "atlas.site/gazetteer.html").as_uri())
    find(".sifter input").send_keys("lodz")
    find("tbody tr:not([hidden]) th a").click()
    find("article:target .diagram")
    firefox.back()
    until("document.querySelectorAll('.gazetteer tbody tr:not([hidden])').length === 1")

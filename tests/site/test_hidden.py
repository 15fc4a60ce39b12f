"""The referee's atlas marks what the players cannot see, near and far, and in the planner."""

import pytest
from playwright.sync_api import expect

from tests.browser import chromium  # noqa: F401
from tests.maps.charts import secretive
from tests.site.sites import visiting, write_site

pytestmark = pytest.mark.slow

PIXELS = "document.getElementById('ground').toDataURL()"


@pytest.fixture(scope="module")
def atlas(tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("secretive"), [secretive()])


def test_the_planner_tags_a_hidden_stop(chromium, atlas):  # noqa: F811
    with visiting(chromium, atlas) as visit:
        page = visit.open("index.html#tab=route&from=0,0:0404&to=0,0:0606&jump=2")
        expect(page.locator("#legs tr", has=page.locator(".tag.referee"))).to_contain_text(["Bolthole"])
        expect(page.locator("#route-cost")).to_contain_text("uses 1 hidden system")


def test_a_hidden_polity_lights_up_the_worlds_that_it_claims(chromium, atlas):  # noqa: F811
    with visiting(chromium, atlas) as visit:
        page = visit.open("index.html#tab=filter")
        page.get_by_role("combobox", name="Polity").select_option(label="Cabal (Z9, hidden)")
        expect(page.locator("#matches li span")).to_have_text(["Bolthole", "Marrow", "Occam's Concord"])
        expect(page.locator("#matches li", has_text="Hidden")).to_contain_text(["Bolthole"])


@pytest.mark.parametrize("layer", ["hidden-borders", "hidden-systems", "hidden-routes"])
def test_each_mark_is_drawn_from_afar_and_can_be_switched_off(chromium, atlas, layer):  # noqa: F811
    with visiting(chromium, atlas) as visit:
        page = visit.open("index.html#tab=layers&view=3,4,30")
        page.wait_for_function("document.fonts.status === 'loaded'")
        page.evaluate("new Promise(requestAnimationFrame)")
        marked = page.evaluate(PIXELS)
        page.locator(f"#layers input[value={layer}]").uncheck()
        page.wait_for_function(f"(marked) => {PIXELS} !== marked", arg=marked)
        page.locator(f"#layers input[value={layer}]").check()
        page.wait_for_function(f"(marked) => {PIXELS} === marked", arg=marked)

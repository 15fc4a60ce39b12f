import pytest

from pipeline.campaign.loading import load_campaign
from pipeline.charting import USUAL_NEEDS, Cartographer
from tests.programs import call, program
from tests.site.sites import DESKTOP, visiting, write_site

CAMPAIGN = """
seed = 7

[[sector]]
at = [-1, 0]
name = "Far Shore"
subsectors = "D"

[[sector]]
at = [0, 0]
name = "Veil"
subsectors = "AB"

[[world]]
hex = "0304"
name = "Łódź"
uwp = "A867949-C"
note = "Everyone may read this."
secret = "The duke is a clone."

[[world]]
hex = "0505"
name = "Bolthole"
hidden = true
"""


@pytest.fixture(scope="session")
def axe(tmp_path_factory):
    """The script of axe-core."""
    folder = tmp_path_factory.mktemp("axe")
    call(program("npm"), "install", "--no-package-lock", "--no-audit", "--prefix", folder, "axe-core@4.14.1")
    return (folder / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def campaign(tmp_path_factory):
    path = tmp_path_factory.mktemp("campaign") / "campaign.toml"
    path.write_text(CAMPAIGN, encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def sectors(campaign):
    """Three subsectors in a row, across a sector's edge, where coordinates change sign."""
    cartographer = Cartographer(load_campaign(campaign, {}))
    needs = USUAL_NEEDS | {"far-systems"}
    return [cartographer.sector(at, letters, needs) for at, letters in (((-1, 0), "D"), ((0, 0), "AB"))]


@pytest.fixture(scope="session")
def worlds(sectors):
    return {system.place: system for sector in sectors for system in sector.systems}


@pytest.fixture(scope="session")
def site(sectors, tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("site"), sectors, formats=("html", "tab"))


@pytest.fixture
def visit(request, chromium, site):
    """A reader of `site`, at a desk unless the test is marked `on_desk_and_phone`."""
    with visiting(chromium, site, getattr(request, "param", DESKTOP)) as visit:
        yield visit

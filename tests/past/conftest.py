import pytest

from pipeline.charting import Cartographer
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.opening import open_campaign
from tests.formats.building import built
from tests.past.story import CAMPAIGN, FORMATS, NEEDS
from tests.site.sites import write_site


@pytest.fixture(scope="session")
def charted(tmp_path_factory):
    """Returns two subsectors that meet across a sector's edge, in either edition."""
    path = tmp_path_factory.mktemp("past") / "campaign.toml"
    path.write_text(CAMPAIGN, encoding="utf-8")

    def chart(edition):
        cartographer = Cartographer(open_campaign(CampaignOptions(path, None, edition=edition)))
        return [cartographer.sector(at, letter, NEEDS) for at, letter in (((-1, 0), "H"), ((0, 0), "E"))]

    return chart


@pytest.fixture(scope="session")
def sectors(charted):
    return charted("referee")


@pytest.fixture(scope="session")
def files(sectors):
    return built(sectors, FORMATS)


@pytest.fixture(scope="session")
def site(sectors, tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("site"), sectors, formats=("html", "history"))

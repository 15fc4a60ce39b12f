import gc

import pytest

# A chart is millions of objects, which the collector would by default scan again and again.
gc.set_threshold(200_000)


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run the sweeps over many seeds in full")


@pytest.fixture(autouse=True, scope="session")
def cache_outside_the_checkout(tmp_path_factory):
    """Builds of the example campaigns would otherwise leave their caches beside them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SECTORSMITH_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def thorough(request):
    return request.config.getoption("--thorough")


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path

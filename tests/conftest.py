import gc

import pytest

# A chart is millions of objects, which the collector would by default scan again and again.
gc.set_threshold(200_000)


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run the sweeps over many seeds in full")


@pytest.fixture(autouse=True, scope="session")
def outside_the_checkout(tmp_path_factory):
    """Each process has its own working folder, since a module's fixtures write files before `here` starts.

    It has its own cache too, which builds of the example campaigns would otherwise leave beside them.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("working"))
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

import pytest


@pytest.fixture(autouse=True)
def cache_beside_the_campaign(here, monkeypatch):
    monkeypatch.delenv("SECTORSMITH_CACHE")

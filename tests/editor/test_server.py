"""Our own server on 127.0.0.1: who may ask, what it serves, and what it says when it cannot start."""

import json
import socket
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from psutil import Process

from pipeline.errors import InputError
from sectorsmith.commands import serve
from tests.editor.driving import serving

pytestmark = pytest.mark.slow

CAMPAIGN = """
seed = 7
[[sector]]
subsectors = "F"
[[world]]
hex = "1616"
secret = "A clone rules."
[[stop]]
week = 1
hex = "1616"
"""


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    (file := tmp_path_factory.mktemp("served") / "campaign.toml").write_text(CAMPAIGN)
    with serving(file) as (address, process):
        url = urlsplit(address)

        def ask(path, body=None, **headers):
            connection = HTTPConnection(url.hostname, url.port)
            whole = path if path.startswith("/") else url.path + path
            connection.request("GET" if body is None else "POST", whole, body, headers)
            with connection.getresponse() as response:
                return response.status, response.read()

        yield ask, url, file, process


def test_it_wants_its_token_its_host_and_its_origin(served):
    ask, url, file, process = served
    change = json.dumps({"change": "chart", "title": "It", "sector": "1,1"})
    assert {each.laddr.ip for each in Process(process.pid).net_connections()} == {"127.0.0.1"}
    assert ask("/referee/index.html")[0] == ask("/wrong/referee/index.html")[0] == 403
    assert ask("referee/index.html", Host=f"other.test:{url.port}")[0] == 403
    assert ask("api/change", change)[0] == ask("api/change", change, Origin="http://127.0.0.1:1")[0] == 403
    assert ask("api/change", "{}", Origin=f"http://{url.netloc}")[0] == 422
    assert ask("api/state", "null", Origin=f"http://{url.netloc}")[0] == 200
    assert file.read_text() == CAMPAIGN


@pytest.mark.parametrize("path", ["referee/campaign.toml", "referee/../campaign.toml", "editor/server.py"])
def test_it_serves_no_other_file(served, path):
    assert served[0](path)[0] == 404


def test_it_serves_the_built_atlas_which_itself_holds_no_editing(served, tmp_path):
    ask, _, file, _ = served
    command = ["generate", file, "--format", "html", "--edition", "player", "--out", tmp_path]
    subprocess.run([sys.executable, "-m", "sectorsmith", *command], check=True, capture_output=True)
    drawing = ["atlas.site/scripts/ground.js", "atlas.site/region.js", "sector_0_0/atlas/tiles.js"]
    for path in (*drawing, "sector_0_0/atlas/map-data.js"):
        assert ask(f"player/{path}") == (200, (tmp_path / path).read_bytes())
    for path in (each for each in tmp_path.rglob("*") if each.suffix in (".js", ".html", ".css")):
        assert not any(word in path.read_text() for word in ("editor/", "api/", "workbench")), path
    for path in ("atlas.site/voyage.html", "atlas.site/gazetteer.html", "sector_0_0/atlas/timeline.html"):
        assert ask(f"player/{path}")[0] == 200
    assert b"A clone rules." in ask("referee/sector_0_0/atlas/1616.js")[1]
    assert b"A clone rules." not in ask("player/sector_0_0/atlas/1616.js")[1]


def test_memory_stays_flat_however_far_one_pans(served, thorough):
    if not thorough:
        pytest.skip("it rolls sixty sectors: add --thorough")
    ask, _, _, process = served
    sizes = []
    for across in range(60):
        assert ask(f"referee/sector_{across}_3/atlas/view.js?tiles=A")[0] == 200
        sizes.append(Process(process.pid).memory_info().rss)
    assert max(sizes[30:]) < 1.15 * max(sizes[:30])


def test_a_busy_port_a_missing_extra_and_a_missing_file_are_plain_errors(served, monkeypatch):
    file = served[2]
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(InputError, match=r"port \d+ is busy"),
    ):
        serve.run(file, taken.getsockname()[1], False)
    with pytest.raises(InputError, match="sectorsmith init"):
        serve.run(file.with_name("none.toml"), 0, False)
    monkeypatch.setitem(sys.modules, "tomlkit", None)
    with pytest.raises(InputError, match='needs the "edit" extra'):
        serve.run(file, 0, False)

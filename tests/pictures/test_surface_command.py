"""The `surface` command, and what places and surfaces add to a build."""

import json
from pathlib import Path

import pytest
from PIL import Image

from exporters import formats
from exporters.surfaces.net import ROW, centre
from exporters.surfaces.world_map import TABLETOP
from tests.bodies.made_up import sol
from tests.book.reading import Printed
from tests.builders import sector, with_places
from tests.formats.building import built
from tests.referee import contents, entry, refused, run, run_json, write

pytestmark = pytest.mark.usefixtures("here")
# Two worlds in a subsector with few others.
SMALL = (
    'seed = 7\noutput.dpi = 30\nspace.density = "rift"\n'
    + entry("sector", subsectors="A")
    + entry("world", hex="0304", name="Tessaly", uwp="A867A76-C", pbg="912")
    + entry("world", hex="0305", name="Rubble", uwp="C000456-9")
)


@pytest.fixture(autouse=True)
def campaign(here):
    write("campaign.toml", SMALL)


def test_the_account_names_all_that_the_json_does():
    record, account = run_json("surface tessaly"), run("surface tessaly").stdout
    assert len(record["cells"]) == 2562
    assert all(each["name"] in account for each in record["settlements"] + record["features"])
    highest = max(record["cells"], key=lambda cell: cell["height_m"])
    assert f"{highest['height_m']:,} m, at hex {highest['hex']}" in account


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("0304/zz", 'no body or moon "zz". It has: b ('),
        ("rubble", "is a belt"),
        ("0304 --out map.jpg", "must end in .svg, .png or .pdf"),
        ("0304 --tabletop", "Add --out FILE.png"),
        ("0304 --out map.svg --theme neon", "neon"),
    ],
)
def test_what_cannot_be_mapped_is_refused(line, words):
    assert words in refused(f"surface {line}")
    assert list(contents(".")) == ["campaign.toml"]


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["svg", "png", "pdf"])
def test_a_map_replaces_only_itself(suffix):
    run(f"surface 0304 --out map.{suffix}")
    run(f"surface 0304 --out map.{suffix} --theme print")
    if suffix == "png":
        Image.open("map.png").verify()
    Path(f"map.{suffix}").write_bytes(b"mine")
    assert "--force" in refused(f"surface 0304 --out map.{suffix}")
    assert Path(f"map.{suffix}").read_bytes() == b"mine"


@pytest.mark.slow
def test_a_scene_has_the_maps_hexes_as_its_grid():
    for _ in range(2):
        run("surface 0304 --out t.png --tabletop")
    image = Image.open("t.png")
    for name in ("t.json", "t-v14.json"):
        scene = json.loads(Path(name).read_bytes())
        size = scene["grid"]["size"]
        assert (scene["width"], scene["height"]) == image.size
        assert scene["grid"]["distance"] == run_json("surface 0304")["hex_km"]
        for spot in ((16, 0), (175, 31), (160, 48)):
            x, y = centre(spot)
            row = (y // ROW) + 2
            column = ((x - TABLETOP.left) * image.width / TABLETOP.width) / size - (1 + row % 2) / 2
            assert column == pytest.approx(round(column), abs=0.02)
            down = (y - TABLETOP.top) * image.height / TABLETOP.height
            assert down == pytest.approx(size / 3**0.5 * (1 + 1.5 * row), abs=1)


@pytest.mark.slow
def test_without_the_print_extra_there_are_maps_but_no_globes(monkeypatch):
    monkeypatch.setattr(formats, "find_spec", lambda name: None)
    assert '"print" extra' in refused("generate campaign.toml --view globes")
    assert '"print" extra' in refused("surface 0304 --out map.png")
    assert "no globes" in run("generate --format surfaces,markdown --jobs 1 --out o").stderr
    files = contents("o")
    assert files["vault/Images/sector_0_0/0304 map.svg"] == files["sector_0_0/surfaces/0304.svg"]
    assert not any(path.endswith(".jpg") for path in files)


@pytest.mark.slow
def test_the_globes_view_has_a_picture_for_each_world():
    run("generate --format svg,tab --view globes --out o")
    worlds = len(Path("o/sector_0_0/sector_0_0.tab").read_text("utf-8").splitlines()) - 1
    assert Path("o/sector_0_0/subsectors/A.svg").read_text("utf-8").count("data:image/jpeg") == worlds


@pytest.mark.slow
def test_the_book_and_the_vault_gain_places_and_are_the_same_on_any_number_of_processes():
    for jobs in (1, 2):
        run(f"generate --format pdf,markdown,surfaces --jobs {jobs} --out o{jobs}")
    files = contents("o1")
    assert files == contents("o2")
    capital = next(
        each["name"] for each in run_json("surface 0304")["settlements"] if each["kind"] == "capital"
    )
    book = Printed(files["atlas.pdf"])
    assert capital in book.text(book.page_of("Gazetteer"))
    assert all(capital in book.text(book.page_of("Tessaly") + page) for page in (0, 1))
    note = next(
        data for path, data in files.items() if "/Places/" in path and b"0304%20map.svg" in data
    ).decode()
    assert capital in note and ".jpg" in note


@pytest.mark.slow
def test_a_vault_with_surfaces_is_out_of_date_when_they_change():
    run("generate --format markdown,surfaces --out o")
    main = run_json("surface 0304")["address"].partition(":")[2]
    write("campaign.toml", SMALL + f'[[place]]\nat = "{main}"\nreroll = {{surface = 1}}\n')
    assert "markdown" in run("generate --format surfaces --out o").stderr


@pytest.mark.slow
def test_a_long_book_leaves_its_world_maps_to_a_file_of_their_own():
    chart = sector([with_places(sol(), surfaces=True)])
    files = built([chart], ("pdf",))
    assert "World maps" not in dict(Printed(files["atlas.pdf"]).bookmarks())
    assert Printed(files[f"{chart.slug}/world-maps.pdf"]).bookmarks() == [(chart.systems[0].title, 1)]

"""The Python API writes what the command does."""

import pytest

from sectorsmith import export, roll_sector
from tests.referee import SUBSECTOR_A, contents, entry, run, write

pytestmark = pytest.mark.usefixtures("here")


@pytest.mark.slow
def test_a_sector_rolled_for_some_formats_gives_the_files_of_generate():
    formats = "svg,places,surfaces,history,markets,html"
    ship = entry("world", hex="0304", uwp="A867949-C") + entry("stop", week=2, hex="0304")
    write("c.toml", 'seed = 7\nspace.density = "rift"\n' + SUBSECTOR_A + ship)
    run(f"generate c.toml --format {formats} --out command --jobs 1")
    export(roll_sector(campaign="c.toml", formats=formats), "python", formats)
    wanted, made = (
        {path: data for path, data in contents(folder).items() if not path.endswith("manifest.json")}
        for folder in ("command", "python")
    )
    assert "atlas.site/visits/0_0_0304.html" in made and "sector_0_0/surfaces/0304.svg" in made
    assert [path for path in {*wanted, *made} if wanted.get(path) != made.get(path)] == []

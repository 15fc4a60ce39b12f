"""Using the product as a referee does: campaign files, commands and output folders."""

import json
import shlex
from pathlib import Path

from typer.testing import CliRunner

from pipeline.charting import Cartographer
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.cli import app
from sectorsmith.opening import open_campaign

ROOT = Path(__file__).parent.parent
SUBSECTOR_A = '[[sector]]\nsubsectors = "A"\n'


def run(line, code=0):
    result = CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def run_json(line, code=0):
    return json.loads(run(f"{line} --json", code).stdout)


def refused(line):
    """The message of a command that must exit with 2."""
    result = run(line, 2)
    assert result.stdout == ""
    return result.stderr


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def cartographer(text="", seed=7, edition="referee"):
    """For a campaign file with this text, which is written to the working folder."""
    return Cartographer(
        open_campaign(CampaignOptions(write("c.toml", text) if text else None, seed, edition=edition))
    )


def charted(text="", letters="A", at=(0, 0), **options):
    return cartographer(text, **options).sector(at, letters)


def contents(folder):
    folder = Path(folder)
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def entry(table, **keys):
    return f"[[{table}]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())


def frozen(text, letters):
    """Return the entries that take this campaign's subsectors from their JSON."""
    area = entry("sector", subsectors=letters)
    run(f"generate {write('first.toml', area + text)} --seed 7 --format json --out first")
    return area + 'source = "first/sector_0_0/sector_0_0.json"\n'


def by_code(chart):
    return {polity.code: polity for polity in chart.polities}

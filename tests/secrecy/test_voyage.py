"""No secret of the voyage reaches the players' maps, atlas, vault, book or handout."""

from pathlib import Path

import pytest

from tests.referee import contents, entry, run, write
from tests.secrecy.campaigns import SEEDS, campaigns
from tests.secrecy.kinds import KINDS, WORD

pytestmark = [pytest.mark.usefixtures("here"), pytest.mark.slow]
PRESENT = "calendar.week = 6\nship.jump = 1\n"
KNOWN = entry("known", near="1214", within=1) + entry("known", subsector="F", fields=["name", "uwp"])
LAIR = entry("world", hex="1,0:0101", name=WORD, uwp="A867949-C", hidden=True)


def players_files(text, out, formats):
    options = f"{write('c.toml', text)} --edition player"
    run(f"generate {options} --format {formats} --out {out}")
    run(f"handout --campaign {options} --out {out}/night.pdf")
    return contents(out)


def test_later_stops_hidden_stops_and_secrets_change_nothing_for_the_players(thorough):
    plain, secret = campaigns(SEEDS[0], "rolled", KINDS)
    first, last = entry("stop", week=1, hex="1314"), entry("stop", week=5, hex="1214", note="Docked.")
    hidden = LAIR + entry("stop", week=3, hex="1,0:0101", note=WORD) + entry("stop", week=6, hex="1,0:0101")
    later = entry("stop", week=7, hex="1018", note=WORD)
    formats = "html,svg,markdown,markets" + ",pdf,png,vtt" * thorough
    without = players_files(PRESENT + plain + KNOWN + first + last, "a", formats)
    log = first + last + f'secret = "{WORD}"\n' + hidden + later
    assert players_files(PRESENT + secret + KNOWN + log, "b", formats) == without
    assert b"Docked." in without["atlas.site/voyage.html"]


def test_the_players_have_visits_only_where_they_know_all_and_no_answers():
    stops = entry("stop", week=1, hex="1213") + entry("stop", week=5, hex="1214")
    known = entry("known", subsector="F", fields=["name", "uwp"])
    write("campaign.toml", "seed = 7\nship.jump = 1\n" + entry("sector", subsectors="F") + stops + known)
    for edition in ("referee", "player"):
        run(f"generate --format html,markets --edition {edition} --out {edition}")
    referee, player = (contents(f"{edition}/atlas.site/visits") for edition in ("referee", "player"))
    assert {"0_0_1213.html", "0_0_1214.html"} == player.keys() < referee.keys()
    for answer in (b"Roll 1D6", b"Behind the rumours"):
        assert answer in b"".join(referee.values()) and answer not in b"".join(player.values())
    assert Path("player/sector_0_0/atlas/F.html").read_text("utf-8").count("part-prices") == 2

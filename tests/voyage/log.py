"""A crew's log in seed 7's subsector F."""

from tests.referee import entry

SHIP = '[ship]\nname = "Second <i>Chance</i>"\njump = 1\nrefuel = "port"\nbroker = 1\n'
AREA = entry("sector", subsectors="F")
NOTE = "Ran the <b>blockade</b> | *twice*."
STOPS = (
    entry("stop", week=10, hex="1215")
    + entry("stop", week=12, hex="1214", note=NOTE, secret="A tracker was planted.")
    + entry("stop", week=14, hex="1213")
)
LATER = entry("stop", week=16, hex="1013", note="The ambush.")
HEAD = "seed = 7\ncalendar.week = 14\noutput.dpi = 30\n"
CAMPAIGN = HEAD + SHIP + AREA + STOPS + LATER

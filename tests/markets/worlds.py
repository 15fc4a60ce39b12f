"""Small campaigns of hand-made worlds, with nothing else around them."""

from tests.referee import write


def campaign(*worlds, settings="", entries="", seed=7):
    """Write campaign.toml. A world is a name, a hex, a UWP, trade codes, and perhaps a zone and PBG."""
    rows = [("Name", "Hex", "UWP", "Remarks", "Zone", "PBG")]
    rows += [(*world, *("", "101")[len(world) - 4 :]) for world in worlds]
    write("worlds.tab", "".join("\t".join(row) + "\n" for row in rows))
    head = f'seed = "{seed}"\nspace.beyond_sources = "empty"\n{settings}\n'
    write("campaign.toml", f'{head}[[sector]]\nsource = "worlds.tab"\n{entries}')


FORGE = ("Forge", "0303", "A877905-C", "Hi Ht In")
BARLEY = ("Barley", "0304", "B667655-9", "Ag Ga Ni Ri")
CINDER = ("Cinder", "0305", "C430764-8", "De Na Po")
BARRED = ("Barred", "0403", "C544663-9", "Ni", "R")
NOBODY = ("Nobody", "0203", "E544000-0", "Ba")

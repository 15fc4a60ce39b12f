"""Text to paste into the Cepheus SRD subsector importer of Foundry's Twodsix system, a file a subsector.

That macro cuts each line at fixed columns and makes a world of every line, even an empty one.
"""

from exporters.data.sec import short_allegiance
from exporters.options import Files, Listing, Options
from exporters.totals import by_subsector
from pipeline.model.chart import Sector
from pipeline.model.notation import one_line
from pipeline.model.system import System

NAME_WIDTH, _CODES_WIDTH = 13, 16
# Cepheus's letters, the fullest first.
BASES = {"A": {"naval", "scout"}, "G": {"scout", "pirate"}, "N": {"naval"}, "S": {"scout"}, "P": {"pirate"}}
# Left blank, the macro would work out an amber zone of its own.
_ZONES = {"amber": "A", "red": "R", "green": "G"}
# The macro sizes a world's icon by this digit. Any other character spoils the geometry of the scene.
SIZES = "0123456789ABCDEFG"
MEAN_SIZE = "5"
_FILE = "twodsix/{}.txt"


def sector_files(sector: Sector, options: Options) -> Files:
    for letter, systems in by_subsector(sector).items():
        if systems:
            yield _FILE.format(letter), "\n".join(map(_line, systems)).encode()


def sector_listing(sector: Sector) -> Listing:
    settled = [letter for letter, systems in by_subsector(sector).items() if systems]
    return {"Twodsix imports": list(map(_FILE.format, settled))}


def base_letter(system: System) -> str:
    """Return the Cepheus letter that stands for the most of the system's bases, or a space."""
    return next((letter for letter, bases in BASES.items() if bases <= set(system.bases)), " ")


def _line(system: System) -> str:
    codes = " ".join(system.trade_codes)
    if len(codes) > _CODES_WIDTH:
        codes = codes[: _CODES_WIDTH + 1].rpartition(" ")[0]
    # Any giants digit but 0 draws a gas giant, so an unknown one is 1 only if a giant is known.
    pbg = system.pbg if system.gas_giants is not None else f"{system.pbg[:2]}{bool(system.has_gas_giant):d}"
    uwp = system.uwp if system.uwp[1] in SIZES else f"{system.uwp[0]}{MEAN_SIZE}{system.uwp[2:]}"
    # The name is a journal page's too, which may not be blank.
    return (
        f"{_fitted(system.title, NAME_WIDTH)} {system.hex} {uwp} {base_letter(system)} "
        f"{_fitted(codes, _CODES_WIDTH)} {_ZONES.get(system.zone or 'green')}  {pbg} "
        f"{short_allegiance(system.allegiance)}"
    )


def _fitted(text: str, width: int) -> str:
    """Return the text cut or padded to `width` UTF-16 units, which is how JavaScript counts."""
    cut = one_line(text).encode("utf-16-le")[: 2 * width].decode("utf-16-le", errors="ignore")
    return cut + " " * (width - len(cut.encode("utf-16-le")) // 2)

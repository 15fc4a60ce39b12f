"""Making a system of a row's cells, mending what people and spreadsheets do to them."""

import re
from collections.abc import Callable
from typing import Any
from unicodedata import normalize

from pipeline import hexes, limits
from pipeline.hexes import Position, SectorAt
from pipeline.model import notation, owner_remarks
from pipeline.model.system import System, TravelZone
from pipeline.readers.bases import Bases, read_bases, split_bases
from pipeline.readers.hints import BaseLetters
from pipeline.readers.report import BadLine, quoted
from pipeline.readers.rows import HYPHENS, UWP_LIKE, Row, is_nothing, plain_uwp
from pipeline.readers.spellings import GAS_GIANT, ZONE_WORDS, spelt_remarks
from pipeline.readers.stellar import read_stars
from pipeline.trade_codes import known_codes
from pipeline.uwp import UNKNOWN_PBG, digit_value

Warn = Callable[[str], None]

# How a spreadsheet's user keeps a number as text, or how a data frame writes one: '0101, ="0101", 101.0.
_DRESSED_NUMBER = re.compile(r"""(?:'|="?)?([0-9A-Za-z?]{1,9})(?:"|[.,]0+)?""")


def read_world(row: Row, at: SectorAt, letters: BaseLetters, warn: Warn) -> System:
    """Return the system of one row, whose bases are in these `letters`. Raises BadLine."""
    cells = {key: "" if key != "Name" and _is_blank(text) else text for key, text in row.cells.items()}
    for key in "Name", "Allegiance":
        if len(cells.get(key, "")) > limits.NAME_LENGTH:
            raise BadLine(f"the {key.lower()} is longer than the limit of {limits.NAME_LENGTH} characters")
    position = _position(cells["Hex"], at, warn)
    verbatim = {key: text for key, text in row.cells.items() if text and key.startswith(notation.COLUMN)}
    allegiance = _allegiance(row.cells.get("Allegiance", ""), verbatim)
    stars, stars_text, not_stars = read_stars(cells.get("Stars", ""))
    if UWP_LIKE.search(cells.get("Stars", "")):
        raise BadLine("there is a UWP among the stars, as if two worlds were on one line")
    if not_stars:
        warn("text among the stars that is no star was kept, but not read")
    if stars_text != notation.t5_stars(tuple(star.type for star in stars)):
        verbatim["stars"] = stars_text
    uwp, pbg = _uwp(cells["UWP"], warn), _pbg(cells.get("PBG", ""), warn)
    bases = _bases(cells, letters, allegiance, verbatim, warn)
    return System(
        place=position,
        name=cells.get("Name") or None,
        uwp=uwp,
        pbg=pbg,
        gas_giant=_gas_giant(cells, pbg, bases),
        bases=bases.bases,
        zone=_zone(cells["Zone"], verbatim, warn) if "Zone" in cells else None,
        allegiance=allegiance,
        stars=stars,
        nobility=cells.get("Nobility") or None,
        **_remarks(spelt_remarks(cells.get("Remarks", ""), uwp), position, verbatim),
        **_extensions(cells, verbatim),
        verbatim=verbatim,
    )


def _is_blank(text: str) -> bool:
    return is_nothing(text) or text.replace(" ", "") in ("()", "[]", "{}")


def _undressed(text: str) -> str:
    """A hex or PBG without a thousands separator, full-width digits or the like."""
    plain = re.sub(r"\A([0-9])[,.' ](?=[0-9]{3}\Z)", r"\1", normalize("NFKC", text))
    return match[1] if (match := _DRESSED_NUMBER.fullmatch(plain)) else text


def _position(text: str, at: SectorAt, warn: Warn) -> Position:
    digits = re.sub(r"\A([0-9]{2})[-.,:/ ]([0-9]{2})\Z", r"\1\2", _undressed(text))
    if re.match("[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]+:[0-9]{2}:", text):
        raise BadLine(
            f"the spreadsheet has made the hex a date or a time, {text[:10]}. Type it again as four digits"
        )
    if not re.fullmatch("[0-9]{3,4}", digits):
        raise BadLine(f"hex {quoted(text)} should be four digits" if text else "the hex is missing")
    column, row = divmod(int(digits), 100)
    if not (1 <= column <= hexes.SECTOR_COLUMNS and 1 <= row <= hexes.SECTOR_ROWS):
        raise BadLine(f"hex {digits} is outside the sector, which runs from 0101 to 3240")
    if len(digits) < 4:
        warn("a leading zero was restored in Hex")
    return hexes.position_at(at, column, row)


def _uwp(text: str, warn: Warn) -> str:
    if not text:
        raise BadLine("the UWP is missing. Write ???????-? for one that is unknown")
    if not (uwp := plain_uwp(text)):
        raise BadLine(f"UWP {quoted(text)} is incomplete or misshapen. It should look like A867949-C")
    if (plain := text.translate(HYPHENS)) != text:
        warn("an en dash or the like in a UWP was read as a hyphen")
    # A hyphen after the port, a stroke before the tech level and a tech level in decimal are no slips.
    if uwp != plain and not re.fullmatch(f"{re.escape(uwp[0])}-?{re.escape(uwp[1:7])}[-/][0-9A-Z]+", plain):
        warn("the case, spacing or hyphen of a UWP was mended")
    if uwp.endswith("--"):
        warn("a dash for the tech level of a UWP was read as unknown")
        uwp = f"{uwp[:-1]}?"
    if not notation.T5_UWP.fullmatch(uwp):
        warn(f"UWP {uwp} has an odd digit, which was kept as it is")
    return uwp


def _pbg(text: str, warn: Warn) -> str:
    pbg = _undressed(text).upper() or UNKNOWN_PBG
    if re.fullmatch("[0-9]{1,2}", pbg):
        warn("leading zeros were restored in PBG")
        pbg = pbg.zfill(3)
    if not re.fullmatch("[0-9A-Z?]{3}", pbg):
        raise BadLine(f"PBG {quoted(text)} should be three digits")
    if not notation.T5_PBG.fullmatch(pbg):
        warn(f"PBG {pbg} has an odd digit, which was kept as it is")
    return pbg


def _gas_giant(cells: dict[str, str], pbg: str, bases: Bases) -> bool | None:
    """Return what a mark or a column says of gas giants, unless the PBG counts them."""
    if digit_value(pbg[2]) is not None:
        return None
    return bases.has_gas_giant or {"yes": True, "no": False}.get(
        cells.get(GAS_GIANT, ""), bases.has_gas_giant
    )


def _allegiance(text: str, verbatim: dict[str, str]) -> str | None:
    if is_nothing(text) or re.fullmatch(r"XXXX|\?+", text):
        if re.fullmatch(r"XXXX|\?+|--|----", text):
            verbatim["allegiance"] = text
        return None
    return text


def _bases(
    cells: dict[str, str], letters: BaseLetters, allegiance: str | None, verbatim: dict[str, str], warn: Warn
) -> Bases:
    text = cells.get("Bases", "")
    if split_bases(text).rest:
        warn("text among the bases that is no base was kept, as an extra column")
        verbatim[notation.COLUMN + "Other bases"] = " ".join(split_bases(text).rest)
    found = read_bases(text, letters, allegiance)
    if found.sec_letter:
        verbatim["bases"] = found.sec_letter
    return found


def _zone(text: str, verbatim: dict[str, str], warn: Warn) -> TravelZone | None:
    letter = ZONE_WORDS.get(notation.folded_heading(text), text.upper())
    if letter not in ("", "A", "R"):
        verbatim["zone"] = letter if letter in notation.ZONES else text
    if letter not in notation.ZONES and letter != "?":
        warn("a zone that is not green, amber or red was kept, but not read")
    return notation.ZONES.get(letter)


def _remarks(words: list[str], position: Position, verbatim: dict[str, str]) -> dict[str, Any]:
    codes = [word for word in words if word in known_codes()]
    others = [word for word in words if word not in known_codes()]
    owned = [word for word in others if owner_remarks.owner_of(word, position)][-1:]
    if owned:
        del others[len(others) - 1 - others[::-1].index(owned[0])]
    verbatim["trade_codes"] = " ".join(codes)
    if words != codes + others + owned:
        verbatim["remarks"] = " ".join(owner_remarks.without_owner(word, position) for word in words)
    owner = owner_remarks.owner_of(owned[0], position) if owned else None
    return {"trade_codes": tuple(codes), "remarks": tuple(others), "owner": owner}


def _extensions(cells: dict[str, str], verbatim: dict[str, str]) -> dict[str, Any]:
    ex, cx = (cells.get(key, "").translate(HYPHENS) for key in ("(Ex)", "[Cx]"))
    ex = f"({ex})" if re.fullmatch("[0-9A-Z]{3}[-+][0-9]", ex) else ex
    cx = f"[{cx}]" if re.fullmatch("[0-9A-Z]{4}", cx) else cx
    facts: dict[str, Any] = {"ex": ex or None, "cx": cx or None}
    for field, pattern in ("ix", r"\{? ?([-+]?[0-9]{1,2}) ?\}?"), ("worlds", "([0-9]{1,3})"):
        text = cells.get(notation.VERBATIM_CELLS[field], "")
        if match := re.fullmatch(f"{pattern}(?:[.,]0+)?", text.translate(HYPHENS)):
            facts[field] = int(match[1])
        elif text:
            verbatim[field] = text
    units = notation.resource_units(ex)
    if "RU" in cells and re.sub(r"[.,]0{1,2}\Z|[,.' ]", "", cells["RU"].translate(HYPHENS)) != units:
        verbatim["ex"] = cells["RU"]
    return facts

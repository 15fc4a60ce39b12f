"""What the commands that answer a question share: the campaign, and finding the world that is meant."""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import product

from msgspec.structs import replace

from pipeline import hexes, limits
from pipeline.campaign.campaign import Campaign
from pipeline.charting import Cartographer
from pipeline.errors import InputError, nearest, not_one_of
from pipeline.hexes import Position, SectorAt
from pipeline.model.market import not_a_good
from pipeline.model.voyage import Ship
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.opening import open_campaign
from sectorsmith.terminal import warn


def cartographer_for(campaign_options: CampaignOptions) -> Cartographer:
    """Open the campaign, print its warnings, and return what charts it. Raises InputError."""
    campaign = open_campaign(campaign_options)
    warn(campaign.warnings)
    return Cartographer(campaign)


def locate(cartographer: Cartographer, text: str) -> Position:
    """Return the hex of an address, or of the one charted or edited world of that name. Raises InputError."""
    if hexes.ADDRESS.fullmatch(text):
        return hexes.parse_position(text)
    campaign = cartographer.campaign
    candidates = dict.fromkeys((*positions_of(campaign.charted), *campaign.worlds))
    names = {position: name for position in candidates if (name := cartographer.name(position))}
    wanted = _folded(text)
    matches = [position for position, name in names.items() if _folded(name) == wanted]
    if len(matches) > 1:
        listed = ", ".join(f"{hexes.address(position)} {names[position]}" for position in matches)
        raise InputError(f'"{text}" is the name of {len(matches)} worlds: {listed}. Give the hex.')
    if not matches:
        advice = nearest(text, names.values()) or " A hex is four digits, such as 0304 or 1,0:0304."
        raise InputError(f'no charted world is named "{text}".{advice}')
    return matches[0]


def locate_or_ship(cartographer: Cartographer, text: str | None) -> Position:
    """Return what `locate` does or, without a text, the hex of the crew's last stop. Raises InputError."""
    if text is not None:
        return locate(cartographer, text)
    campaign = cartographer.campaign
    if not campaign.stops_made:
        raise InputError(f"name a world: no [[stop]] up to week {campaign.week} says where the ship is.")
    last = campaign.stops_made[-1]
    if not cartographer.space.occupied[last.position]:
        where = hexes.address(last.position)
        raise InputError(
            f"name a world: the ship's last stop, in week {last.week}, is {where}, which is empty."
        )
    return last.position


def locate_body(cartographer: Cartographer, text: str) -> tuple[Position, str | None]:
    """Return the hex of `WORLD` or `WORLD/BODY`, and the body if one is given. Raises InputError."""
    world, slash, body = text.rpartition("/")
    if not slash:
        return locate(cartographer, text), None
    with suppress(InputError):  # a world's own name may have a slash in it
        return locate(cartographer, text), None
    return locate(cartographer, world.strip()), body.strip()


def area_reaching(campaign: Campaign, positions: Iterable[Position]) -> dict[SectorAt, str]:
    """Return the chart or, if a position is outside it, the rectangle of sectors that holds them all."""
    if not (
        outside := [hexes.sector_of(position) for position in positions if not campaign.is_charted(position)]
    ):
        return campaign.charted
    across, down = (
        range(min(along), max(along) + 1) for along in zip(*campaign.charted, *outside, strict=True)
    )
    if len(across) * len(down) > limits.SECTORS:
        raise InputError(f"reaching that hex takes more than the limit of {limits.SECTORS} sectors.")
    return {(x, y): hexes.LETTERS for y, x in product(down, across)}


def positions_of(area: dict[SectorAt, str]) -> Iterator[Position]:
    return (position for at, letters in area.items() for position in hexes.sector_positions(at, letters))


def listed(option: str, text: str, allowed: Iterable[str]) -> list[str]:
    """Return the words of an option such as `--port a,B`, spelt as in `allowed`. Raises InputError."""
    spellings = {word.casefold(): word for word in allowed}
    words = text.replace(",", " ").split()
    for word in words:
        if word.casefold() not in spellings:
            raise InputError(f"{option}: {not_one_of(word, spellings.values())}")
    return [spellings[word.casefold()] for word in words]


def goods_named(option: str, text: str, campaign: Campaign) -> list[str]:
    """Return the goods of an option such as `--good textiles,gems`. Any telling part of a name will do.

    Raises InputError for a word that fits no good, or several.
    """
    goods, found = list(campaign.rules.tables["base_price"].rows), []
    for word in filter(None, map(_folded, text.split(","))):
        fitting = [good for good in goods if word == _folded(good)] or [
            good for good in goods if word in _folded(good)
        ]
        if not fitting:
            raise InputError(f"{option}: {not_a_good(word, goods)}")
        if len(fitting) > 1:
            raise InputError(f'{option}: "{word}" could be any of: {", ".join(fitting)}.')
        found += fitting
    return found


def ship_with(campaign: Campaign, **options: object) -> Ship:
    """Return the campaign's ship, with each option that was given in place of its own figure."""
    return replace(campaign.ship, **{key: value for key, value in options.items() if value is not None})


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("’", "'").split())

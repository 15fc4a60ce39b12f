"""A star system, whether rolled, imported or edited."""

from typing import Literal

from msgspec import Struct

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.animals import Fauna
from pipeline.model.bodies import Body, Travel
from pipeline.model.places import Place
from pipeline.model.stars import Star, Zones
from pipeline.model.surface import Surface, unpacked
from pipeline.uwp import (
    DIGIT_INDEX,
    FLUID_ATMOSPHERES,
    PLACEHOLDER_UWP,
    UNKNOWN_PBG,
    UNKNOWN_UWP,
    Profile,
    digit_value,
    parse_profile,
)

TravelZone = Literal["green", "amber", "red"]
Climate = Literal["frozen", "cold", "temperate", "hot", "boiling"]

WARNING_ZONES = ("amber", "red")
NON_ALIGNED = "Na"
UNKNOWN_BASE = "?"  # in `bases`, where a file says that they are not known
PIRATE_BASE = "pirate"  # the one kind in `bases` that is always secret
# T5's letter for each base. An imported base that is not here is kept as its letter.
BASE_LETTERS = {
    "pirate": "C", "depot": "D", "embassy": "E", "foreign-naval": "K", "military": "M", "naval": "N",
    "clan": "R", "scout": "S", "tlaukhu": "T", "exploration": "V", "way-station": "W",
}  # fmt: skip
# Mongoose's further bases. They come only from imports and edits, and T5 has no letter for them.
UNLETTERED_BASES = ("consulate", "highport", "research", "tas")


def is_aligned(allegiance: str | None) -> bool:
    """Whether a code names a polity: T5 writes non-aligned as Na, NaHu, NaXX and the like."""
    return bool(allegiance) and not str(allegiance).startswith(NON_ALIGNED)


def without_pirates(bases: tuple[str, ...]) -> tuple[str, ...]:
    """Return those of the bases that the players may know of."""
    return tuple(base for base in bases if base != PIRATE_BASE)


class Tech(Struct, frozen=True):
    """Mneme has no level, era or date for an empty world, or above Cepheus 11."""

    mneme: int | None
    cepheus: float
    era: str | None = None
    human_era: int | None = None


class System(Struct, frozen=True, kw_only=True):
    place: Position
    name: str | None = None
    uwp: str = UNKNOWN_UWP
    pbg: str = UNKNOWN_PBG  # never counts the main world
    gas_giant: bool | None = None  # whether it has any, where a file says so without a count in the PBG
    worlds: int | None = None  # T5's W: the number of bodies
    bases: tuple[str, ...] = ()
    zone: TravelZone | None = None
    trade_codes: tuple[str, ...] = ()  # by the campaign's world rules, or as imported
    remarks: tuple[str, ...] = ()  # all else in a sector file's remarks
    allegiance: str | None = None
    owner: Position | None = None  # of a captive government
    tech: Tech | None = None
    climate: Climate | None = None  # Mongoose only
    ix: int | None = None
    ex: str | None = None
    cx: str | None = None
    nobility: str | None = None
    oddities: tuple[str, ...] = ()
    description: str | None = None
    hook: str | None = None
    note: str | None = None
    secret: str | None = None
    hidden: bool = False
    stars: tuple[Star, ...] = ()
    zones_au: Zones | None = None
    bodies: tuple[Body, ...] = ()
    travel: Travel | None = None
    # Text that sector files must repeat as it stands, keyed by the field that it spells: an edit of
    # that field drops it. `column:Old A` is a cell of a column that we do not know.
    verbatim: dict[str, str] = {}
    secret_bases: tuple[str, ...] = ()  # besides `bases`; no other fact follows from them
    replaced_ground: str | None = None  # the rolled sentence that the map keeps to under a referee's own text
    depth_key: str | None = None  # stands in for the seed below the bodies, so that freezing keeps all that
    # These three are rolled on demand, and are not stored. The last two are by the id of a place.
    places: tuple[Place, ...] = ()  # each body, followed by its moons
    surfaces: dict[str, bytes] = {}  # packed: read one with `surface_of`
    animals: dict[str, Fauna] = {}

    @property
    def hex(self) -> str:
        return hexes.label(self.place)

    @property
    def address(self) -> str:
        return hexes.address(self.place)

    @property
    def title(self) -> str:
        """The name, or the hex of a world without one."""
        return self.name or self.hex

    @property
    def profile(self) -> Profile | None:
        return parse_profile(self.uwp)

    def digit(self, part: str) -> int | None:
        """Return the value of one of the UWP's digits, such as `tech`, or None if it is unknown."""
        return digit_value(self.uwp[DIGIT_INDEX[part]])

    @property
    def has_water(self) -> bool:
        """Whether the main world is known to have seas, and of water."""
        return (
            bool(self.digit("hydrographics")) and self.uwp[DIGIT_INDEX["atmosphere"]] not in FLUID_ATMOSPHERES
        )

    @property
    def warning_zone(self) -> TravelZone | None:
        """The travel zone if it is amber or red, and otherwise None."""
        return self.zone if self.zone in WARNING_ZONES else None

    @property
    def belts(self) -> int | None:
        return digit_value(self.pbg[1])

    @property
    def gas_giants(self) -> int | None:
        return digit_value(self.pbg[2])

    @property
    def known_uwp(self) -> str | None:
        """The UWP, or None if no digit of it is known."""
        return None if self.uwp in (UNKNOWN_UWP, PLACEHOLDER_UWP) else self.uwp

    @property
    def port(self) -> str | None:
        """The starport's class, or None if it is unknown."""
        return self.uwp[0] if self.known_uwp and self.uwp[0] != "?" else None

    @property
    def has_gas_giant(self) -> bool | None:
        """Whether there is a gas giant, by the PBG or else by `gas_giant`. None if it is unknown."""
        return self.gas_giant if self.gas_giants is None else self.gas_giants > 0

    @property
    def people(self) -> int | None:
        """The population, or None if the UWP's digit or the PBG's multiplier is unknown."""
        exponent, multiplier = self.digit("population"), digit_value(self.pbg[0])
        return None if exponent is None or (exponent and multiplier is None) else self.fewest_people

    @property
    def fewest_people(self) -> int:
        """The smallest population that the known digits allow, for ranking worlds and adding them up."""
        exponent, multiplier = self.digit("population"), digit_value(self.pbg[0])
        return int((multiplier or 1) * 10**exponent) if exponent else 0

    @property
    def main_body(self) -> Body | None:
        """The main world's body, or None if the bodies are not known."""
        return next((body for body in self.bodies if body.main), None)

    @property
    def main_id(self) -> str:
        """The main world's id among the places, or an empty string if the bodies are not known."""
        return self.main_body.id if self.main_body else ""

    @property
    def place_ids(self) -> list[str]:
        """The id of each body, followed by those of its moons."""
        return [f"{body.id}{number or ''}" for body in self.bodies for number in range(len(body.moons) + 1)]

    def lacks_place(self, wanted: str) -> str:
        """Return a message that says that there is no such place, and lists the bodies that there are."""
        if not self.bodies:
            return f"the bodies of {self.title} are not known. An import gains them with fill = true."
        listed = []
        for body in self.bodies:
            moons = " ".join(f"{body.id}{number}" for number in range(1, len(body.moons) + 1))
            notes = ("main world" if body.main else body.kind.replace("-", " "), moons and f"with {moons}")
            listed.append(f"{body.id} ({', '.join(filter(None, notes))})")
        return f'{self.title} has no body or moon "{wanted}". It has: {", ".join(listed)}.'

    def surface_of(self, place_id: str) -> Surface:
        """Return a surface that is among `surfaces`. It is unpacked afresh, so keep it only while in use."""
        return unpacked(self.surfaces[place_id])

    def designation(self, star: Star) -> str:
        """Such as `Tessaly B M4 V`, or `Cygnus OB2#12 B3 Ia+`."""
        several = sum(each.kind != "nebula" for each in self.stars) > 1
        letter = star.id if several and star.kind != "nebula" else None
        return " ".join(filter(None, (self.title, star.association, letter, star.type)))

"""A visit: all that a crew meets at one world in one week."""

from msgspec import Struct, field

from pipeline.hexes import Position
from pipeline.model.market import Fares, Lot, Port, Price, PriceStep, Traffic

VISITED_JUMPS = 2  # a chart has the visits of the worlds within this many jumps of the ship


class Patron(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One that the referee enters may lack all but a name and a job."""

    name: str
    role: str | None
    upp: str | None  # Strength, Dexterity, Endurance, Intelligence, Education and Social Standing
    age: int | None
    skills: tuple[str, ...]  # such as `Broker-2`
    manner: str | None  # a sentence
    job: str  # the full text
    needs: str | None  # the skills and gear that the job calls for
    pay: int | None
    places: tuple[str, ...]  # the addresses that the job names, such as `0,0:0304` or `0,0:0304/d2`
    outcomes: tuple[str, ...] = ()  # six, for the referee to roll
    hidden: bool = False


class Vessel(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A ship in port or in the system, other than the crew's."""

    name: str
    kind: str
    tons: int | None  # None for a class that a house rule or an entry adds
    start: Position | None = field(name="from")  # None if it is based in this system
    end: Position | None = field(name="to")  # None if it is staying
    start_name: str | None = field(name="from_name")
    end_name: str | None = field(name="to_name")
    in_port: bool
    captain: str | None
    flag: str | None  # the name of its polity
    cargo: str | None  # the good that it has brought
    doing: str | None
    hidden: bool = False


class Rumour(Struct, frozen=True, kw_only=True, omit_defaults=True):
    text: str
    true: bool | None = None  # None in the player's edition, like the next
    behind: str | None = None  # what is really so
    hidden: bool = False


class News(Struct, frozen=True, kw_only=True, omit_defaults=True):
    week: int  # when it happened
    arrived: int
    text: str
    position: Position = field(name="hex")  # where it happened
    world: str | None  # the name of the system there
    secret: str | None = None
    hidden: bool = False


class Visit(Struct, frozen=True, kw_only=True):
    position: Position = field(name="hex")
    name: str | None = None
    week: int
    no_market: str | None = None  # why there is none, as a sentence
    market: tuple[Lot, ...] = ()
    black_market: tuple[Lot, ...] = ()
    unusual_cargo: tuple[str, ...] = ()
    prices: tuple[Price, ...] = ()  # of every good, for a crew with something to sell
    price_table: tuple[PriceStep, ...] = ()
    broker: int = 0  # the crew's DM, which the mean prices include
    port: Port = Port()
    traffic: tuple[Traffic, ...] = ()
    fares: Fares | None = None
    patrons: tuple[Patron, ...] = ()
    ships: tuple[Vessel, ...] = ()
    rumours: tuple[Rumour, ...] = ()
    news: tuple[News, ...] = ()


class NearVisit(Struct, frozen=True):
    """The present week at a world near the crew's ship."""

    jumps: int  # from the ship
    visit: Visit
    hidden: bool = False  # it is at a hidden system

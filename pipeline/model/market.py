"""What a world buys and sells, and what its port charges and pays. Money is in credits."""

from collections.abc import Iterable

from msgspec import Struct

from pipeline.errors import nearest
from pipeline.hexes import Position


class Price(Struct, frozen=True, kw_only=True):
    """What a ton of one good fetches on one world. Each DM is the largest that applies from its column."""

    good: str
    base_price: int
    purchase_dm: int
    sale_dm: int
    mean_purchase: int  # for the crew's broker
    mean_sale: int
    legal: bool


class Lot(Price, frozen=True, kw_only=True):
    """A good that is for sale this week."""

    tons: int


class PriceStep(Struct, frozen=True):
    """One row of the table of prices: a check's result, and percentages of the base price."""

    result: int
    purchase: int
    sale: int


class Broker(Struct, frozen=True):
    skill: int
    commission: int  # per cent


class Port(Struct, frozen=True, kw_only=True):
    """A price is None where the thing is not to be had."""

    starport: str | None = None
    zone: str | None = None
    law: int | None = None
    supplier_dm: int = 0
    online_suppliers: bool = False
    brokers: tuple[Broker, ...] = ()
    berth: int | None = None  # for six days
    berth_a_day: int | None = None  # after those
    refined_fuel: int | None = None  # a ton
    unrefined_fuel: int | None = None
    fuel_ferry: int | None = None  # added to a ton that is brought out to the ship
    free_fuel: tuple[str, ...] = ()


class Fares(Struct, frozen=True):
    """What a ship is paid for one jump."""

    freight: int  # a ton
    high: int
    middle: int
    low: int
    mail: int  # whatever its weight, and however far
    by_parsec: bool  # freight and passengers pay that for each parsec


class Traffic(Struct, frozen=True):
    """What waits in one week for a ship to one other world."""

    to: Position
    name: str | None
    parsecs: int
    freight_tons: int = 0
    high: int = 0  # passengers, like the next two
    middle: int = 0
    low: int = 0
    mail_tons: int = 0


class Costs(Struct, frozen=True):
    """What one jump costs a ship."""

    fuel: int
    berth: int  # at the world that it leaves
    upkeep: int  # two weeks of its monthly cost

    @property
    def total(self) -> int:
        return self.fuel + self.berth + self.upkeep


class Market(Struct, frozen=True):
    """A world's prices, which are the same in every week."""

    position: Position
    prices: tuple[Price, ...]  # of every good, always in the same order


def not_a_good(word: str, goods: Iterable[str]) -> str:
    """Return a message that a word is none of the goods, with the nearest or else where to find them."""
    advice = nearest(word, goods) or ' "odds base_price" lists them.'
    return f'"{word}" is not a good.{advice}'

"""What a crew can expect to earn: from one good at one neighbour, and from a run of several jumps."""

from msgspec import Struct, field

from pipeline.hexes import Position
from pipeline.model.market import Costs


class Prospect(Struct, frozen=True, kw_only=True):
    """A good that is bought here and sold at one other world. Prices are means, in credits a ton."""

    good: str
    tons: int  # for sale here this week, which may be none
    to: Position
    name: str | None
    parsecs: int
    purchase: int
    sale: int
    profit: int
    chance_of_loss: float
    legal: bool  # at both ends


class Cargo(Struct, frozen=True):
    """Goods that the crew buys and sells. The two sums are means, for all the tons."""

    good: str
    tons: int
    purchase: int
    sale: int


class Carried(Struct, frozen=True):
    """What a ship carries for others."""

    freight_tons: int
    high: int  # passengers, like the next two
    middle: int
    low: int
    mail: bool


class RunLeg(Struct, frozen=True, kw_only=True):
    start: Position = field(name="from")
    end: Position = field(name="to")
    week: int  # in which it leaves
    parsecs: int
    cargo: tuple[Cargo, ...]
    carried: Carried
    fares: int  # for all that is carried
    running_costs: Costs
    income: int  # sales and fares
    costs: int  # purchases and running costs


class Run(Struct, frozen=True):
    legs: tuple[RunLeg, ...]
    profit: int
    weeks: int

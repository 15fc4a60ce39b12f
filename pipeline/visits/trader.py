"""One ship's view of the markets: where it may go, what each good should fetch, and what a jump can earn."""

from collections.abc import Iterator
from typing import NamedTuple

from pipeline import hexes
from pipeline.charting import Cartographer
from pipeline.hexes import Position
from pipeline.memo import Memo
from pipeline.model.fuel import refuelling
from pipeline.model.market import Costs, Price, Traffic
from pipeline.model.system import System
from pipeline.model.trading import Carried, Prospect
from pipeline.model.voyage import Ship
from pipeline.sky.markets.lots import mean_tons
from pipeline.sky.markets.ports import jump_costs
from pipeline.sky.markets.prices import PARTS, PriceRules, to_credits
from pipeline.sky.markets.traffic import has_traffic, mean_traffic, roll_traffic
from pipeline.visits.loading import Offer
from pipeline.visits.market import stock_at
from pipeline.visits.visiting import can_visit

FREIGHT = "freight"
_MAIL_TONS = 5


class Jump(NamedTuple):
    """One jump, before the ship is loaded. Its offers are in `PARTS` of a credit."""

    start: Position
    end: Position
    offers: tuple[Offer, ...]  # the goods that should make a profit, and the freight
    hold: int
    carried: Carried  # without freight, which competes with the goods for room
    fares: int  # for those passengers and that mail
    costs: Costs


class _Good(NamedTuple):
    """A good on one world, with its exact mean prices."""

    price: Price
    purchase: int
    sale: int
    mean_tons: int


class Trader:
    """With `smuggles`, the crew also buys and sells on the black market."""

    def __init__(self, cartographer: Cartographer, ship: Ship, smuggles: bool = False) -> None:
        self.ship = ship
        self._cartographer, self._smuggles = cartographer, smuggles
        self._rules, self._box = cartographer.campaign.rules, cartographer.space.sky.box
        self._prices = PriceRules(self._rules, ship.broker)
        self.mean_jumps = Memo(self._mean_jumps)  # from each world that the ship may call at
        self._open_worlds = Memo(self._open_world)
        self._goods_by_prices = Memo(self._priced_goods)
        self._goods: dict[Position, dict[str, _Good]] = {}

    def destinations(self, start: Position, jump: int | None = None) -> list[System]:
        """Return the worlds in range that a trader may call at, nearest first."""
        in_range = hexes.within(start, jump or self.ship.jump)[1:]
        return [system for position in in_range if (system := self._open_worlds[position])]

    def prospects(self, start: System, week: int) -> list[Prospect]:
        """Return each good at each market in range, whether or not it is for sale, the best profit first."""
        found = list(self._prospects(start, self._tons_for_sale(start, week)))
        return sorted(found, key=lambda each: -each.profit)

    def jumps_from(self, start: System, week: int | None = None) -> list[Jump]:
        """Return the jumps that end where the ship can refuel, with one week's goods or else the means."""
        goods, fuel = self._goods_at(start), refuelling(start, self.ship.refuel)
        tons = (
            {name: each.mean_tons for name, each in goods.items()}
            if week is None
            else self._tons_for_sale(start, week)
        )
        for_sale = [(name, tons[name], each.purchase) for name, each in goods.items() if tons.get(name)]
        jumps = []
        for end in self.destinations(start.place):
            if not refuelling(end, self.ship.refuel):
                continue
            if week is None:
                traffic = mean_traffic(self._rules, start, end)
            else:
                traffic = roll_traffic(self._box, self._rules, start, end, week)
            buyers = self._goods_at(end)
            offers = [
                Offer(name, amount, cost, buyers[name].sale - cost)
                for name, amount, cost in for_sale
                if name in buyers and buyers[name].sale > cost
            ]
            costs = jump_costs(self._rules, self.ship, start, fuel, traffic.parsecs)
            jumps.append(self._jump(start, end, offers, traffic, costs))
        return jumps

    def _mean_jumps(self, position: Position) -> list[Jump]:
        return self.jumps_from(start) if (start := self._open_worlds[position]) else []

    def _jump(self, start: System, end: System, offers: list[Offer], traffic: Traffic, costs: Costs) -> Jump:
        ship, fares = self.ship, self._cartographer.fares
        times = traffic.parsecs if fares.by_parsec else 1
        # Whichever class pays more has first call on the staterooms.
        kept_for_middle = traffic.middle if fares.middle > fares.high else 0
        high = min(traffic.high, max(ship.staterooms - kept_for_middle, 0))
        middle, low = min(traffic.middle, ship.staterooms - high), min(traffic.low, ship.low_berths)
        has_contract = ship.mail and ship.cargo >= _MAIL_TONS
        mail = has_contract and has_traffic(self._rules, start, end)
        return Jump(
            start.place,
            end.place,
            (*offers, Offer(FREIGHT, traffic.freight_tons, 0, fares.freight * times * PARTS)),
            ship.cargo - _MAIL_TONS * has_contract,
            Carried(0, high, middle, low, mail),
            (high * fares.high + middle * fares.middle + low * fares.low) * times + mail * fares.mail,
            costs,
        )

    def _prospects(self, start: System, tons: dict[str, int]) -> Iterator[Prospect]:
        for end in self.destinations(start.place):
            for name, bought in self._goods_at(start).items():
                if sold := self._goods_at(end).get(name):
                    yield Prospect(
                        good=name,
                        tons=tons.get(name, 0),
                        to=end.place,
                        name=end.name,
                        parsecs=hexes.distance(start.place, end.place),
                        purchase=bought.price.mean_purchase,
                        sale=sold.price.mean_sale,
                        profit=to_credits(sold.sale - bought.purchase),
                        chance_of_loss=float(self._prices.chance_of_loss(bought.price, sold.price)),
                        legal=bought.price.legal and sold.price.legal,
                    )

    def _tons_for_sale(self, system: System, week: int) -> dict[str, int]:
        return {lot.good: lot.tons for lot in stock_at(self._cartographer, system, week).lots}

    def _goods_at(self, system: System) -> dict[str, _Good]:
        """Return the goods that this crew would deal in on a world."""
        if system.place not in self._goods:
            self._goods[system.place] = self._goods_by_prices[self._prices.at(system)]
        return self._goods[system.place]

    def _priced_goods(self, prices: tuple[Price, ...]) -> dict[str, _Good]:
        tons, rules = mean_tons(self._rules, prices), self._prices
        return {
            each.good: _Good(each, rules.purchase_parts(each), rules.sale_parts(each), tons[each.good])
            for each in prices
            if each.legal or self._smuggles
        }

    def _open_world(self, position: Position) -> System | None:
        """Return the system, unless it is hidden, a red zone, past a closed edge or not fully known."""
        if not can_visit(self._cartographer, position) or self._cartographer.campaign.is_shut_out(position):
            return None
        system = self._cartographer.system(position)
        return system if system and not system.hidden and system.zone != "red" else None

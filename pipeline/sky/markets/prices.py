"""Which worlds have a market, and the exact odds of its prices."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import product

from pipeline.memo import Memo
from pipeline.model.market import Market, Price, PriceStep
from pipeline.model.system import System
from pipeline.sky.markets.tables import NEVER_BANNED
from pipeline.sky.rules import Rules

_ROLLS = [one + other for one, other in product(range(1, 7), repeat=2)]
# A mean price is a whole number of these parts of a credit, so sums of them are exact.
PARTS = 100 * len(_ROLLS)


def lack_of_market(system: System) -> str | None:
    """Return a sentence that says why the world has no market, or None if it has one."""
    population = system.digit("population")
    if population == 0 or (population is None and "Ba" in system.trade_codes):
        return f"{system.title} has no market: nobody lives there."
    if population is None and system.port in (None, "X") and not system.trade_codes:
        return f"{system.title} has no market that is known: nothing says that anyone lives there."
    return None


class PriceRules:
    """The prices of a campaign, for a crew with one DM to its Broker checks."""

    def __init__(self, rules: Rules, broker: int) -> None:
        self._tables, self._broker = rules.tables, broker
        self._lists = Memo(self._price_list)
        self._percents = Memo(self._count_percents)

    def at(self, system: System) -> tuple[Price, ...]:
        """Return the price of every good, or nothing where there is no market. An unknown law counts as 0."""
        if lack_of_market(system):
            return ()
        return self._lists[system.trade_codes, system.digit("law") or 0]

    def markets(self, systems: Iterable[System]) -> tuple[Market, ...]:
        return tuple(Market(each.place, prices) for each in systems if (prices := self.at(each)))

    def purchase_parts(self, price: Price) -> int:
        """Return the mean that a ton costs, in `PARTS` of a credit."""
        return price.base_price * self._total("purchase_price", price.purchase_dm - price.sale_dm)

    def sale_parts(self, price: Price) -> int:
        """Return the mean that a ton sells for, in `PARTS` of a credit."""
        return price.base_price * self._total("sale_price", price.sale_dm - price.purchase_dm)

    def chance_of_loss(self, bought: Price, sold: Price) -> Fraction:
        """Return the chance that a good sells for less than was paid, if both offers are taken."""
        paid = self._percents["purchase_price", bought.purchase_dm - bought.sale_dm]
        got = self._percents["sale_price", sold.sale_dm - sold.purchase_dm]
        ways = sum(paid[cost] * got[income] for cost, income in product(paid, got) if income < cost)
        return Fraction(ways, len(_ROLLS) ** 2)

    def steps(self) -> tuple[PriceStep, ...]:
        purchase, sale = self._tables["purchase_price"], self._tables["sale_price"]
        results = range(min(purchase.lowest, sale.lowest), max(purchase.highest, sale.highest) + 1)
        return tuple(PriceStep(each, purchase.result(each), sale.result(each)) for each in results)

    def _count_percents(self, key: tuple[str, int]) -> Counter[int]:
        """Return the ways in 36 to roll each percentage of a table, with a net DM."""
        table, dm = key
        return Counter(self._tables[table].result(roll + dm + self._broker) for roll in _ROLLS)

    def _total(self, table: str, dm: int) -> int:
        return sum(percent * ways for percent, ways in self._percents[table, dm].items())

    def _price_list(self, key: tuple[tuple[str, ...], int]) -> tuple[Price, ...]:
        codes, law = key
        prices = []
        for good, base_price in self._tables["base_price"].rows.items():
            purchase = _largest_dm(self._tables["purchase_dms"].rows[good], codes)
            sale = _largest_dm(self._tables["sale_dms"].rows[good], codes)
            prices.append(
                Price(
                    good=good,
                    base_price=base_price,
                    purchase_dm=purchase,
                    sale_dm=sale,
                    mean_purchase=to_credits(base_price * self._total("purchase_price", purchase - sale)),
                    mean_sale=to_credits(base_price * self._total("sale_price", sale - purchase)),
                    legal=law < self._tables["banned_from_law"].rows.get(good, NEVER_BANNED),
                )
            )
        return tuple(prices)


def to_credits(parts: int) -> int:
    """Return the nearest whole number of credits."""
    return (parts + PARTS // 2) // PARTS


def _largest_dm(column: str, codes: tuple[str, ...]) -> int:
    """Return the largest DM in a text such as `Ht +2, In +3` whose code the world has, or 0."""
    return max((int(each[3:]) for each in column.split(", ") if each[:2] in codes), default=0)

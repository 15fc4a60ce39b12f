"""What a world's lawful supplier and its black market have for sale."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import asdict

from pipeline.dice import Dice
from pipeline.model.market import Lot, Price
from pipeline.sky.markets.amounts import amount, nearest_whole
from pipeline.sky.markets.tables import UNUSUAL_CARGO
from pipeline.sky.rules import Rules


class Stock(NamedTuple):
    lots: tuple[Lot, ...]  # lawful or not, in the order of the tables
    unusual_cargo: tuple[str, ...]


class _Supplier(NamedTuple):
    always: list[str]  # the goods of which it has one lot without rolling
    rolls_on: list[str]  # equally likely
    keeps: set[str]  # the results that it deals in


def roll_stock(dice: Dice, rules: Rules, prices: Sequence[Price]) -> Stock:
    """Return one week's goods at a world with these prices. A good rolled twice has two lots in one."""
    counts: Counter[str] = Counter()
    for name, supplier in _suppliers(rules, prices).items():
        rolls = dice.consult(rules.tables["goods_on_offer"]) if supplier.rolls_on else 0
        rolled = [dice.choose(name, supplier.rolls_on) for _ in range(rolls)]
        counts.update([*supplier.always, *(good for good in rolled if good in supplier.keeps)])
    unusual = [dice.consult(rules.tables["unusual_cargo"]) for _ in range(counts[UNUSUAL_CARGO])]
    tons = {
        good: _roll_tons(dice, rules, good, lots) for good, lots in counts.items() if good != UNUSUAL_CARGO
    }
    return Stock(lots_of(prices, tons), tuple(dict.fromkeys(unusual)))


def lots_of(prices: Sequence[Price], tons: Mapping[str, int]) -> tuple[Lot, ...]:
    """Return a lot for each good that has any tons, in the order of the prices."""
    return tuple(Lot(**asdict(price), tons=tons[price.good]) for price in prices if tons.get(price.good))


def mean_tons(rules: Rules, prices: Sequence[Price]) -> dict[str, int]:
    """Return the whole tons of each good that are for sale in a mean week, counting the weeks with none."""
    on_offer = rules.tables["goods_on_offer"].rows.values()
    rolls = Fraction(sum(on_offer), len(on_offer))
    lots = dict.fromkeys((price.good for price in prices), Fraction())
    for supplier in _suppliers(rules, prices).values():
        for good in supplier.always:
            lots[good] += 1
        for good, ways in Counter(supplier.rolls_on).items():
            if good in supplier.keeps and good in lots:
                lots[good] += rolls * ways / len(supplier.rolls_on)
    sizes = rules.tables["lot_tons"].rows
    return {good: nearest_whole(count * amount(sizes[good]).mean) for good, count in lots.items()}


def _suppliers(rules: Rules, prices: Sequence[Price]) -> dict[str, _Supplier]:
    """The lawful supplier rolls again for a banned good. The black market drops any other."""
    if not prices:
        return {}
    trade_goods = rules.tables["banned_from_law"].rows
    results = list(rules.tables["trade_goods"].rows.values())
    banned = {price.good for price in prices if not price.legal}
    lawful = [good for good in results if good not in banned]
    made_here = [price.good for price in prices if price.purchase_dm and not price.legal]
    common = [price.good for price in prices if price.good not in trade_goods]
    return {"lawful": _Supplier(common, lawful, set(lawful)), "black": _Supplier(made_here, results, banned)}


def _roll_tons(dice: Dice, rules: Rules, good: str, lots: int) -> int:
    size = amount(rules.tables["lot_tons"].rows[good])
    return sum(size.roll(dice, good) for _ in range(lots))

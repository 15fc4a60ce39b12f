"""A week's freight, passengers and mail from one world to another, and what they pay."""

from pipeline import hexes
from pipeline.dice import DiceBox
from pipeline.model.market import Fares, Traffic
from pipeline.model.system import System
from pipeline.sky.markets.amounts import Amount, amount, nearest_whole
from pipeline.sky.rules import Rules


def roll_traffic(box: DiceBox, rules: Rules, start: System, end: System, week: int) -> Traffic:
    dice = box.dice(f"traffic to {end.address}", start.place, week)
    rolled = {kind: each.roll(dice, kind) for kind, each in _amounts(rules, start, end).items()}
    return Traffic(end.place, end.name, hexes.distance(start.place, end.place), **rolled)


def mean_traffic(rules: Rules, start: System, end: System) -> Traffic:
    """Return the traffic of a mean week, in whole tons and people."""
    means = {kind: nearest_whole(each.mean) for kind, each in _amounts(rules, start, end).items()}
    return Traffic(end.place, end.name, hexes.distance(start.place, end.place), **means)


def has_traffic(rules: Rules, start: System, end: System) -> bool:
    """Return whether anything is ever shipped between the two.

    Nothing leaves a world without a starport, goes to a red zone or an empty world, or touches a hidden one.
    """
    is_barred = start.hidden or end.hidden or end.zone == "red" or end.digit("population") == 0
    return not is_barred and _table_name(start) in rules.tables


def fares(rules: Rules) -> Fares:
    return Fares(**rules.tables["fares"].rows, by_parsec=rules.settings.trade.pay == "by-parsec")


def _amounts(rules: Rules, start: System, end: System) -> dict[str, Amount]:
    rows = rules.tables[_table_name(start)].rows if has_traffic(rules, start, end) else {}
    return {kind: amount(text) for kind, text in rows.items()}


def _table_name(start: System) -> str:
    return f"traffic_port_{(start.port or 'unknown').lower()}"

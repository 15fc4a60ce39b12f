"""`odds`: the tables in force, and the exact chance of each result."""

from fractions import Fraction
from itertools import groupby
from typing import Any

from pipeline.errors import InputError, not_one_of
from pipeline.odds import WORLD_TABLES, check_odds, table_odds, world_odds
from pipeline.sky.rules import Rules
from pipeline.tables import Table
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.opening import open_campaign
from sectorsmith.terminal import print_table

_BAR = 40


def run(campaign_options: CampaignOptions, name: str | None) -> None:
    rules = open_campaign(campaign_options, spare_seed="").rules
    house = rules.settings.tables
    if name is None:
        rows = [
            (each.name, _dice(each), each.about + _mark(each.name in house)) for each in rules.tables.values()
        ]
        print_table(("Table", "Dice", "What it decides"), sorted(rows))
        return
    if (table := rules.tables.get(name.lower().replace("-", "_"))) is None:
        raise InputError(not_one_of(name, sorted(rules.tables), "a table of these rules"))
    print(f"{table.name}{_mark(table.name in house)}: {table.about}\n")
    if table.figures:
        print_table(("For", "Figure"), table.rows.items())
        return
    if not table.count:
        _print_targets(table, rules)
        return
    odds = table_odds(table)
    print_table(
        (_dice(table), "Result", "Chance", "Exactly", ""),
        _rows(odds, _spans(table), table.sides**table.count),
    )
    if table.modified and table.name in WORLD_TABLES:
        print("\nThat is without modifiers. With them, over all main worlds:\n")
        overall = world_odds(rules, WORLD_TABLES[table.name])
        ordered = {result: overall.get(result, Fraction()) for result in odds | overall}
        print_table(
            ("Result", "Chance", ""), [(result, *_shown(chance)) for result, chance in ordered.items()]
        )
    elif table.modified:
        print("\nThat is without modifiers.")


def _print_targets(table: Table, rules: Rules) -> None:
    count = 1 if table.name == "system_presence" else 2
    under = table.name.endswith("_base") and rules.worlds.bases_roll_under
    rows = []
    for key, target in table.rows.items():
        chance = check_odds(count, target, under)
        percent, bar = _shown(chance)
        rows.append(
            (key, f"{target}{'-' if under else '+'}", percent, f"{chance * 6**count}/{6**count}", bar)
        )
    if rows:
        print_table(("For", f"{count}D6", "Chance", "Exactly", ""), rows)
    else:
        print("Never, under these rules.")


def _rows(odds: dict[Any, Fraction], spans: dict[Any, list[str]], out_of: int) -> list[tuple[object, ...]]:
    return [
        (
            ", ".join(spans[result]),
            result,
            _shown(chance)[0],
            f"{chance * out_of}/{out_of}",
            _shown(chance)[1],
        )
        for result, chance in odds.items()
    ]


def _spans(table: Table) -> dict[Any, list[str]]:
    spans: dict[Any, list[str]] = {}
    for result, run_of_totals in groupby(table.rows, key=table.rows.__getitem__):
        first, *rest = run_of_totals
        last = rest[-1] if rest else first
        if table.modified and (first == table.lowest) != (last == table.highest):
            text = f"{last}-" if first == table.lowest else f"{first}+"
        else:
            text = f"{first}-{last}" if rest else f"{first}"
        spans.setdefault(result, []).append(text)
    return spans


def _shown(chance: Fraction) -> tuple[str, str]:
    return f"{float(chance):8.3%}", "#" * round(chance * _BAR) or ("." if chance else "")


def _dice(table: Table) -> str:
    return f"{table.count}D{table.sides}" if table.count else "figures" if table.figures else "targets"


def _mark(is_house_rule: bool) -> str:
    return " (house rule)" if is_house_rule else ""

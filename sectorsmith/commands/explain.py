"""`show --explain` and `show --rerolls`: the dice behind a system, and what other dice would give."""

import msgspec

from pipeline.campaign.campaign import Campaign
from pipeline.explaining import rerolled_systems, rolls_behind
from pipeline.hexes import Position
from pipeline.model.sector_json import Record
from sectorsmith import terminal


def rolls(campaign: Campaign, position: Position) -> list[Record]:
    return [msgspec.to_builtins(roll) for roll in rolls_behind(campaign, position)]


def print_rolls(records: list[Record]) -> None:
    print(f"\n{terminal.bold('Rolls')}")
    terminal.print_table(("Stage", "Roll", "Dice", "Faces", "Modifiers", "Result"), map(_row, records), "  ")


def _row(record: Record) -> tuple[str, ...]:
    rulings = "".join(f"  [{ruling}]" for ruling in record["rulings"])
    roll = record["stage"], record["table"], record["dice"]
    if record["dice"] in ("", "draw"):
        return *roll, "", "", rulings.strip()
    causes = record["modifiers"].items()
    modifiers = ", ".join(
        f"{value:+}" + ("" if cause == "base" else f" {cause.replace('_', ' ')}") for cause, value in causes
    )
    total, result = record["total"], record["result"]
    outcome = f"{total}" if result == total else f"{total}: {result}"
    return *roll, " ".join(map(str, record["faces"])), modifiers, outcome + rulings


def rerolls(campaign: Campaign, position: Position, count: int) -> list[Record]:
    rows = []
    for number, system in enumerate(rerolled_systems(campaign, position, count), 1):
        facts = {
            fact: getattr(system, fact) for fact in ("name", "uwp", "pbg", "zone", "bases", "trade_codes")
        }
        rows.append({"reroll": number, **facts, "stars": tuple(star.type for star in system.stars)})
    return rows


def print_rerolls(records: list[Record]) -> None:
    print(f"\n{terminal.bold('Rerolls')}")
    rows = [
        [" ".join(cell) if isinstance(cell, tuple) else cell or "" for cell in row.values()]
        for row in records
    ]
    terminal.print_table(("Reroll", "Name", "UWP", "PBG", "Zone", "Bases", "Codes", "Stars"), rows, "  ")
    print("  Take one with reroll = N in the hex's [[world]] entry, or one part with reroll = {name = N}.")

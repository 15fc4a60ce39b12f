"""`show --explain` and `show --rerolls`: the dice behind a system, and what other dice would give."""

from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from pipeline import hexes
from pipeline.campaign.campaign import Campaign
from pipeline.campaign.edits import Rerolls, WorldEdit
from pipeline.charting import Cartographer
from pipeline.hexes import Position
from pipeline.overlay.space import Space
from pipeline.sky.sky import Sky
from pipeline.tracing import Roll, TracingBox
from sectorsmith import terminal

Record = dict[str, Any]


def rolls(campaign: Campaign, position: Position) -> list[Record]:
    box = TracingBox(campaign.seed, position)
    space = Space(campaign, Sky(box, campaign.rules, campaign.own_names))
    if space.occupied[position]:
        space.detailed(space.system(position))
    records = box.rolls()
    rulings = ["it is read from a source file"] if space.imported(position) else []
    if edit := campaign.worlds.get(position):
        facts = [fact for fact, value in asdict(edit).items() if value is not None and fact != "hex"]
        rulings.append(f"the campaign file sets {', '.join(facts) or 'a system here'}")
    if rulings:
        records.append(Roll("overlay", "edits", "", [], rulings=rulings))
    return [msgspec.to_builtins(record) for record in records]


def print_rolls(records: list[Record]) -> None:
    print(f"\n{terminal.styled('Rolls', '1')}")
    terminal.print_table(("Stage", "Roll", "Dice", "Faces", "Modifiers", "Result"), map(_row, records), "  ")


def _row(record: Record) -> tuple[str, ...]:
    rulings = "".join(f"  [{ruling}]" for ruling in record["rulings"])
    if record["dice"] in ("", "draw"):
        return (
            record["stage"],
            record["table"],
            record["dice"],
            "",
            "",
            rulings.strip(),
        )
    causes = record["modifiers"].items()
    modifiers = ", ".join(
        f"{value:+}" + ("" if cause == "base" else f" {cause.replace('_', ' ')}") for cause, value in causes
    )
    total, result = record["total"], record["result"]
    outcome = f"{total}" if result == total else f"{total}: {result}"
    return (
        record["stage"],
        record["table"],
        record["dice"],
        " ".join(map(str, record["faces"])),
        modifiers,
        outcome + rulings,
    )


def rerolls(cartographer: Cartographer, position: Position, count: int) -> list[Record]:
    """What `reroll = 1` to `count` would give, with the hex's other edits still in force."""
    campaign = cartographer.campaign
    edit = campaign.worlds.get(position) or WorldEdit(hexes.address(position))
    rows = []
    for number in range(1, count + 1):
        again = replace(edit, reroll=Rerolls.of_everything(number))
        space = Space(replace(campaign, worlds=campaign.worlds | {position: again}), cartographer.space.sky)
        system = space.system(position)
        facts = {
            fact: getattr(system, fact) for fact in ("name", "uwp", "pbg", "zone", "bases", "trade_codes")
        }
        rows.append({"reroll": number, **facts, "stars": tuple(star.type for star in system.stars)})
    return rows


def print_rerolls(records: list[Record]) -> None:
    print(f"\n{terminal.styled('Rerolls', '1')}")
    rows = [
        [" ".join(cell) if isinstance(cell, tuple) else cell or "" for cell in row.values()]
        for row in records
    ]
    terminal.print_table(("Reroll", "Name", "UWP", "PBG", "Zone", "Bases", "Codes", "Stars"), rows, "  ")
    print("  Take one with reroll = N in the hex's [[world]] entry, or one part with reroll = {name = N}.")

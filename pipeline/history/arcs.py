"""Arcs: short chains of events, each the cause of the next, from `arcs.toml`."""

from collections.abc import Callable, Mapping
from typing import Any

from pipeline.dice import Dice
from pipeline.history.telling import Slot, Teller, Told
from pipeline.uwp import Profile, digit_set

_LONGEST_GAP = 7


def suits(arc: Mapping[str, Any], world: Profile) -> bool:
    """Return whether a world has each digit that the arc asks for."""
    return all(getattr(world, fact) in digit_set(digits) for fact, digits in arc.get("needs", {}).items())


def told_arc(
    teller: Teller,
    dice: Dice,
    key: object,
    arc: Mapping[str, Any],
    start: int,
    slots_in: Callable[[int], Mapping[str, Slot]],
    turn: int = 0,
) -> list[Told]:
    """Return the arc's events, the first of them `start` years ago. `slots_in` gives the slots of a year."""
    told: list[Told] = []
    date, tellings = start, [arc["texts"], *arc.get("retold", ())]
    for kind, text in zip(arc["kinds"].split(), tellings[turn % len(tellings)], strict=True):
        told.append(teller.tell((key, "arc"), date, kind, [text], slots_in(date), told[-1:]))
        date -= dice.number("gap", _LONGEST_GAP)
    return told

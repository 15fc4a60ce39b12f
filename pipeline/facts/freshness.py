"""Keeping a system's facts in step: an edit blanks what follows from it, and stages fill the blanks."""

from collections.abc import Container, Iterable

from msgspec.structs import replace

from pipeline.facts.row import Fact
from pipeline.facts.table import SYSTEM_FACTS
from pipeline.model.chart import Need
from pipeline.model.system import System
from pipeline.sky.rules import Rules
from pipeline.sky.systems import Roller

_BLANK = System(place=(0, 0))
STAGED_FACTS = tuple(fact for fact in SYSTEM_FACTS if callable(fact.stage))


def is_blank(system: System, fact: Fact) -> bool:
    if fact.is_blank:
        return fact.is_blank(system)
    return bool(getattr(system, fact.name) == getattr(_BLANK, fact.name))


def filled(
    system: System, roller: Roller, needs: Container[Need | None], skip: Container[str] = ()
) -> System:
    """Return the system after running each stage of these needs whose fact is blank and not in `skip`.

    The need None stands for the facts that are always made. Without a whole UWP, no stage runs.
    """
    if not (profile := system.profile):
        return system
    for fact in STAGED_FACTS:
        if fact.need in needs and fact.name not in skip and callable(fact.stage) and is_blank(system, fact):
            dice = roller.dice(fact.dice or fact.name, fact.reroll or "world")
            # What the file had for a blank must not be written again. Its stars are only completed.
            if fact.name in system.verbatim and fact.name != "stars":
                system = without(system, [fact.name])
            system = replace(system, **{fact.name: fact.stage(system, profile, dice, roller)})
    return system


def rerolled_by(parts: Container[str]) -> set[str]:
    """Return the facts that these parts of a reroll roll again."""
    return {fact.name for fact in SYSTEM_FACTS if fact.reroll and fact.reroll in parts}


def with_consequences(blanked: Iterable[str], changed: Iterable[str] = ()) -> set[str]:
    """Return the `blanked` facts, and all that follow from them or from the `changed` facts and parts."""
    stale, touched = set(blanked), set(changed)
    for fact in SYSTEM_FACTS:
        if fact.name in stale or fact.part_of in stale or not touched.isdisjoint(fact.reads):
            touched.add(fact.name)
            if not fact.part_of:
                stale.add(fact.name)
    return stale


def differences(old: System, new: System, rules: Rules) -> set[str]:
    """Return the names of the facts and parts in which two versions of a system differ."""
    return {fact.name for fact in SYSTEM_FACTS if _value(old, fact, rules) != _value(new, fact, rules)}


def without(system: System, facts: Iterable[str]) -> System:
    """Return the system with these facts blank, and without the imported text that spelt them."""
    blanks = {fact: getattr(_BLANK, fact) for fact in facts}
    verbatim = {fact: text for fact, text in system.verbatim.items() if fact not in blanks}
    return replace(system, **blanks | {"verbatim": verbatim})


def _value(system: System, fact: Fact, rules: Rules) -> object:
    if fact.value:
        return fact.value(system, rules)
    whole = getattr(system, fact.part_of or fact.name)
    return whole if fact.digit is None else whole[fact.digit]

"""What an edit may and may not do to an imported system, whose facts came from other dice."""

from collections.abc import Container

from msgspec.structs import replace

from pipeline.campaign.entries import WORLD_KEYS
from pipeline.campaign.world_edits import WorldEdit
from pipeline.facts.freshness import STAGED_FACTS, is_blank
from pipeline.facts.table import FACTS
from pipeline.model.system import System
from pipeline.overlay.editing import rerolled_facts
from pipeline.sky.systems import belts_and_giants


def never_filled(imported: System, edit: WorldEdit, stale: Container[str] = ()) -> set[str]:
    """Return the facts that stay blank without `fill`: all but what the file had and the edit asks for.

    `stale` holds the facts that the edit has made blank.
    """
    rows = FACTS[System]
    asked = rerolled_facts(edit)
    asked |= {WORLD_KEYS[key].name for key in edit.digits}
    asked |= {name for name, given in (("stars", edit.stars is not None), ("bodies", edit.bodies)) if given}
    wanted = asked.union(*(rows[name].brings for name in asked))
    return {
        fact.name
        for fact in STAGED_FACTS
        if fact.name not in wanted
        and not fact.follows_bodies
        and is_blank(imported, fact)
        and not (fact.comes_with and fact.name in stale and not is_blank(imported, rows[fact.comes_with]))
    }


def with_unaffected_digits(new: System, imported: System) -> System:
    """Return `new` with each digit of the import's Ex and Cx whose own causes have not changed."""
    changes = {}
    for fact, old_causes, new_causes in zip(("ex", "cx"), _causes(imported), _causes(new), strict=False):
        old_text, new_text = getattr(imported, fact), getattr(new, fact)
        if old_text and new_text and len(old_text) == len(new_text) == len(new_causes):
            digits = zip(old_text, new_text, old_causes, new_causes, strict=True)
            kept = (old if before == after and old != "?" else fresh for old, fresh, before, after in digits)
            changes[fact] = "".join(kept)
    return replace(new, **changes)


def _causes(system: System) -> tuple[tuple[object, ...], ...]:
    """Return what decides each character of `(RLI+E)` and of `[HASY]`, besides dice."""
    if not (world := system.profile):
        return ()
    people, is_empty = world.population, not world.population
    resources = belts_and_giants(system) if world.tech >= 8 else 0
    return (
        (None, resources, people, (people, system.ix), is_empty, is_empty, None),
        (None, people, (people, system.ix), is_empty, (is_empty, world.tech), None),
    )

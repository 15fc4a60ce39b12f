"""Taking pirate bases out of the player's edition early, since T5 counts one towards a world's importance."""

from msgspec.structs import replace

from pipeline.campaign.world_edits import WorldEdit
from pipeline.facts.freshness import without
from pipeline.model.system import PIRATE_BASE, System, without_pirates
from pipeline.sky.extensions import importance
from pipeline.uwp import EHEX

_INFRASTRUCTURE, _ACCEPTANCE = 3, 2  # where they stand in (RLI+E) and [HASY]


def edit_without_pirates(edit: WorldEdit) -> WorldEdit:
    return edit.with_facts(bases=without_pirates(edit.facts["bases"])) if "bases" in edit.facts else edit


def import_without_pirates(system: System, is_frozen: bool) -> System:
    """Return the system as it would have been without them. Only in our own files do we know their share."""
    if PIRATE_BASE not in system.bases:
        return system
    public = replace(without(system, ["bases"]), bases=without_pirates(system.bases))
    if not (is_frozen and (world := system.profile)):
        return public
    ix = importance(world, public.bases)
    if not system.ix == importance(world, system.bases) != ix:
        return public
    if not world.population:
        return replace(public, ix=ix)
    return replace(
        public, ix=ix, ex=_lowered(system.ex, _INFRASTRUCTURE, 0), cx=_lowered(system.cx, _ACCEPTANCE, 1)
    )


def _lowered(code: str | None, index: int, lowest: int) -> str | None:
    if not code or len(code) <= index or code[index] not in EHEX:
        return code
    return code[:index] + EHEX[max(EHEX.index(code[index]) - 1, lowest)] + code[index + 1 :]

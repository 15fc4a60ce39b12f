"""The dice behind a system, and what other dice would give."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from pipeline.campaign.campaign import Campaign
from pipeline.campaign.entries import WORLD_KEYS
from pipeline.campaign.world_edits import WorldEdit
from pipeline.facts.table import REROLL_PARTS
from pipeline.hexes import Position
from pipeline.model.chart import Chart, Need
from pipeline.model.system import System
from pipeline.overlay.space import Space
from pipeline.polities.register import PolityRegister
from pipeline.sky.places.entries import NO_ENTRY, entries_by_id
from pipeline.sky.sky import Sky
from pipeline.tracing import HISTORY_DICE, SYSTEM_DICE, PlaceTracingBox, Roll, TracingBox


def rolls_behind(
    campaign: Campaign, position: Position, needs: tuple[Need, ...] = ("details",)
) -> list[Roll]:
    """Return each roll made for a hex, and last a note of what a source or an edit put there."""
    box = TracingBox(campaign.seed, position)
    space = Space(campaign, Sky(box, campaign.rules, campaign.own_names))
    if space.occupied[position]:
        space.completed(space.system(position), needs)
    rulings = ["it is read from a source file"] if campaign.imported(position) else []
    if edit := campaign.worlds.get(position):
        rulings.append(f"the campaign file sets {', '.join(_keys_set_by(edit)) or 'a system here'}")
    rolls = sorted(box.rolls(), key=lambda roll: SYSTEM_DICE.index(roll.stage))
    return rolls + ([Roll("overlay", "edits", "", [], rulings=rulings)] if rulings else [])


def rolls_behind_history(campaign: Campaign, position: Position) -> list[Roll]:
    """Return each roll made for a world's settlement, events, factions and zone."""
    from pipeline.history.historian import Historian

    box = TracingBox(campaign.seed, position, HISTORY_DICE)
    space = Space(campaign, Sky(box, campaign.rules, campaign.own_names))
    register = PolityRegister(space)
    system = replace(space.system(position), allegiance=register.allegiance(position))
    Historian(space, register).history_of(Chart(places=(position,), systems=(system,)))
    return box.rolls()


def rolls_behind_place(campaign: Campaign, position: Position, place_id: str) -> list[Roll]:
    """Return each roll made for a place, its surface and its animals, and last a note of its entries."""
    box = PlaceTracingBox(campaign.seed, place_id)
    space = Space(campaign, Sky(box, campaign.rules, campaign.own_names))
    system = space.completed(space.system(position), ("details", "places", "surfaces"), place_id)
    main_id = next(body.id for body in system.bodies if body.main)
    edit = entries_by_id(campaign.places.get(position, ()), main_id).get(place_id, NO_ENTRY).edit
    keys = [
        key for key, value in asdict(edit).items() if value != getattr(NO_ENTRY.edit, key) and key != "at"
    ]
    note = Roll("overlay", "edits", "", [], rulings=[f"the campaign file sets {', '.join(keys)}"])
    return box.rolls() + ([note] if keys else [])


def rerolled_systems(campaign: Campaign, position: Position, count: int) -> Iterator[System]:
    """Yield what `reroll = 1` to `count` would give, with the hex's other edits still in force."""
    edit, sky = campaign.worlds.get(position, WorldEdit()), Space(campaign).sky
    for number in range(1, count + 1):
        again = replace(edit, rerolls=dict.fromkeys(REROLL_PARTS, number))
        yield Space(replace(campaign, worlds=campaign.worlds | {position: again}), sky).system(position)


def _keys_set_by(edit: WorldEdit) -> list[str]:
    others = {
        "stars": edit.stars,
        "bodies": edit.bodies or None,
        "reroll": edit.rerolls or None,
        "remove": edit.remove,
    }
    given = edit.facts | edit.digits | edit.history | others
    return [key for key in (*WORLD_KEYS, "reroll", "remove") if given.get(key) is not None]

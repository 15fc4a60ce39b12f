"""The dice behind a system, a place or a past, and what other dice would give."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from pipeline import hexes
from pipeline.campaign.campaign import Campaign
from pipeline.campaign.entries import WORLD_KEYS
from pipeline.campaign.world_edits import WorldEdit
from pipeline.charting import Cartographer
from pipeline.facts.table import REROLL_PARTS
from pipeline.hexes import Position
from pipeline.model.chart import Chart, Need
from pipeline.model.history import PolityHistory
from pipeline.model.system import System
from pipeline.overlay.space import Space
from pipeline.polities.register import PolityRegister
from pipeline.sky.places.entries import NO_ENTRY, entries_by_id
from pipeline.sky.sky import Sky
from pipeline.tracing import (
    FALLEN_STATE_DICE,
    HISTORY_DICE,
    SYSTEM_DICE,
    PlaceTracingBox,
    PolityTracingBox,
    RecordingBox,
    Roll,
    TracingBox,
)

# The first words of a polity's stages, in the order of its story.
_POLITY_STAGES = ("origin", "past", "founding", "prelude", "reigns", "growth", "turning", "dealings")
_KEYS_OF_A_PAST = ("history", "founded", "ruler", "aims", "relations", "secret", "reroll")
_HISTORY: tuple[Need, ...] = ("history",)
_FROZEN = "its past is read from a history.json"


def _traced_sky(campaign: Campaign, box: RecordingBox) -> Sky:
    """Return a new sky for the campaign, with nothing rolled yet, whose dice come from the box."""
    return Sky(box, campaign.rules, campaign.own_names)


def rolls_behind(
    campaign: Campaign, position: Position, needs: tuple[Need, ...] = ("details",)
) -> list[Roll]:
    """Return each roll made for a hex, and last a note of what a source or an edit put there."""
    box = TracingBox(campaign.seed, position)
    space = Space(campaign, _traced_sky(campaign, box))
    if space.occupied[position]:
        space.completed(space.system(position), needs)
    rulings = ["it is read from a source file"] if campaign.imported(position) else []
    if edit := campaign.worlds.get(position):
        rulings.append(f"the campaign file sets {', '.join(_keys_set_by(edit)) or 'a system here'}")
    rolls = sorted(box.rolls(), key=lambda roll: SYSTEM_DICE.index(roll.stage))
    return rolls + ([_note(*rulings)] if rulings else [])


def rolls_behind_history(campaign: Campaign, position: Position) -> list[Roll]:
    """Return each roll made for a world's settlement, events, factions and zone."""
    from pipeline.history.historian import Historian

    box = TracingBox(campaign.seed, position, HISTORY_DICE)
    space = Space(campaign, _traced_sky(campaign, box))
    register = PolityRegister(space)
    system = replace(space.system(position), allegiance=register.allegiance(position))
    Historian(space, register).history_of(Chart(places=(position,), systems=(system,)))
    return box.rolls()


def rolls_behind_polity(campaign: Campaign, polity: PolityHistory) -> list[Roll]:
    """Return each roll made for a polity's past, rulers and stances, and last a note of its entries."""
    if polity.fell is not None:
        return _rolls_behind_fallen_state(campaign, polity)
    if not polity.ruler or polity.ruler.since is None:  # only a rolled past dates a reign
        return [_note("it has no rolled past")]
    middle = hexes.middle_of(next(iter(campaign.charted)))
    if not (polity_id := PolityRegister(Space(campaign)).with_code(polity.code, middle)):
        return [_note(_FROZEN)]
    box = PolityTracingBox(campaign.seed, polity_id)
    cartographer = Cartographer(campaign, _traced_sky(campaign, box))
    cartographer.chart(cartographer.worlds_of(polity.code), _HISTORY)
    register = cartographer.polities
    rolls = [replace(roll, stage=_stage_in_words(roll.stage, polity_id, register)) for roll in box.rolls()]
    rolls.sort(key=lambda roll: (_POLITY_STAGES.index(roll.stage.split()[0]), roll.stage))
    if any(source.history for source in register.sources_of(polity_id)):
        rolls.append(_note(_FROZEN))
    entered = register.keys_of(polity_id)
    if keys := [key for key in _KEYS_OF_A_PAST if entered.get(key) not in (None, {})]:
        rolls.append(_note(f"the campaign file sets {', '.join(keys)}"))
    return rolls


def _rolls_behind_fallen_state(campaign: Campaign, polity: PolityHistory) -> list[Roll]:
    from pipeline.history.fallen import cell_of

    if not polity.capital or ((source := campaign.source_at(polity.capital)) and source.history):
        return [_note(_FROZEN)]
    box = TracingBox(campaign.seed, cell_of(polity.capital), FALLEN_STATE_DICE)
    Cartographer(campaign, _traced_sky(campaign, box)).chart([polity.capital], _HISTORY)
    return box.rolls()


def _stage_in_words(stage: str, polity_id: str, register: PolityRegister) -> str:
    """Return the name of a polity's stage without its id, and with a neighbour's code for the neighbour's."""
    words = stage.split()
    if words[0] == "dealings":  # and then the id and the reroll count of each side
        return f"dealings with {register.codes[next(each for each in words[1::2] if each != polity_id)]}"
    return " ".join(words[:-1]).removeprefix("polity ")


def rolls_behind_place(campaign: Campaign, position: Position, place_id: str) -> list[Roll]:
    """Return each roll made for a place, its surface and its animals, and last a note of its entries."""
    box = PlaceTracingBox(campaign.seed, place_id)
    space = Space(campaign, _traced_sky(campaign, box))
    system = space.completed(space.system(position), ("details", "places", "surfaces"), place_id)
    edit = entries_by_id(campaign.places.get(position, ()), system.main_id).get(place_id, NO_ENTRY).edit
    keys = [
        key for key, value in asdict(edit).items() if value != getattr(NO_ENTRY.edit, key) and key != "at"
    ]
    note = _note(f"the campaign file sets {', '.join(keys)}")
    return box.rolls() + ([note] if keys else [])


def rerolled_systems(campaign: Campaign, position: Position, count: int) -> Iterator[System]:
    """Yield what `reroll = 1` to `count` would give, with the hex's other edits still in force."""
    edit, sky = campaign.worlds.get(position, WorldEdit()), Space(campaign).sky
    for number in range(1, count + 1):
        again = replace(edit, rerolls=dict.fromkeys(REROLL_PARTS, number))
        yield Space(replace(campaign, worlds=campaign.worlds | {position: again}), sky).system(position)


def _note(*rulings: str) -> Roll:
    """Return a row that has no dice, and says what a source or an entry did."""
    return Roll("overlay", "edits", "", [], rulings=list(rulings))


def _keys_set_by(edit: WorldEdit) -> list[str]:
    others = {
        "stars": edit.stars,
        "bodies": edit.bodies or None,
        "reroll": edit.rerolls or None,
        "remove": edit.remove,
    }
    given = edit.facts | edit.digits | edit.history | others
    return [key for key in (*WORLD_KEYS, "reroll", "remove") if given.get(key) is not None]

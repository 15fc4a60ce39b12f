"""`history`: the story of the chart, of one polity or of one world."""

from collections.abc import Iterable, Iterator

from msgspec import to_builtins
from msgspec.structs import replace

from exporters.dossier.parts import Item, Section, without_empty
from exporters.past.entries import in_year, is_turning_point, outcome_for
from pipeline import hexes
from pipeline.charting import Cartographer
from pipeline.errors import InputError
from pipeline.explaining import rolls_behind_history, rolls_behind_polity
from pipeline.hexes import Position
from pipeline.model.chart import Need
from pipeline.model.history import Event, History, PolityHistory, in_order, named_positions
from pipeline.model.history_json import Record, history_record
from pipeline.model.system import is_aligned
from sectorsmith import terminal
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.commands.explain import print_rolls
from sectorsmith.commands.lookup import cartographer_for, locate

_NEEDS: tuple[Need, ...] = ("history",)
_LOCAL_KINDS = ("settlement", "base")  # left out of a polity's story

_Story = tuple[str, History, Iterable[Section]]  # a title, the history for --json, and the sections to print


def run(
    campaign_options: CampaignOptions,
    world: str | None,
    code: str | None,
    sector: str | None,
    explain: bool,
    as_json: bool,
) -> None:
    if sum(each is not None for each in (world, code, sector)) > 1:
        raise InputError("give only one of a world, --polity and --sector.")
    cartographer = cartographer_for(campaign_options)
    if explain and ((world is None and code is None) or cartographer.campaign.edition == "player"):
        raise InputError("--explain needs a world or --polity, and the referee's edition.")
    rolls: list[Record] = []
    if world is not None:
        title, history, sections = _of_world(cartographer, position := locate(cartographer, world))
        rolls = to_builtins(rolls_behind_history(cartographer.campaign, position)) if explain else []
    elif code is not None:
        title, history, sections = _of_polity(cartographer, code)
        if explain:
            rolls = to_builtins(rolls_behind_polity(cartographer.campaign, history.by_code[code]))
    else:
        title, history, sections = _of_sector(cartographer, sector)
    if as_json:
        terminal.print_json(history_record(history) | ({"rolls": rolls} if explain else {}))
        return
    print(terminal.bold(title))
    for section in without_empty(sections):
        terminal.print_section(section)
    if explain:
        print_rolls(rolls)


def _of_world(cartographer: Cartographer, position: Position) -> _Story:
    chart = cartographer.chart([position], _NEEDS)
    if not (chart.systems and chart.history):
        raise InputError(f"{hexes.address(position)} is empty.")
    history, system = chart.history, chart.systems[0]
    history = _cut_to(history, history.events_of_world(position))
    return (
        f"{system.title} ({system.address})",
        history,
        _world_sections(history, position, system.allegiance),
    )


def _of_polity(cartographer: Cartographer, code: str) -> _Story:
    """A fallen state is found among the charted sectors' histories, and a living one wherever it lies."""
    if worlds := cartographer.worlds_of(code):
        histories: Iterable[History | None] = [cartographer.chart(worlds, _NEEDS).history]
    else:
        charted = cartographer.campaign.charted.items()
        histories = (cartographer.sector(at, letters, _NEEDS).history for at, letters in charted)
    for history in histories:
        if history and (polity := history.by_code.get(code)):
            told = history.events_of_polity(code)
            timeline = _timeline(history, (each for each in told if each.kind not in _LOCAL_KINDS))
            sections = [*_polity_sections(history, polity), timeline]
            title = f"{polity.name} ({code}{', hidden' if polity.hidden else ''})"
            return title, _cut_to(history, told), sections
    raise InputError(f'--polity: no polity of the chart has the code "{code}". `history` alone lists them.')


def _of_sector(cartographer: Cartographer, text: str | None) -> _Story:
    charted = cartographer.campaign.charted
    at = next(iter(charted)) if text is None else hexes.parse_sector(text)
    sector = cartographer.sector(at, charted.get(at, hexes.LETTERS), _NEEDS)
    history = sector.history or History()
    codes = {each.code for each in sector.polities}
    powers = [each for each in history.polities if each.code in codes]
    fallen = [each for each in history.polities if each.fell]
    sections = [
        Section("powers", "Powers", items=tuple(_polity_items(history, powers))),
        Section("fallen", "Fallen states", items=tuple(_polity_items(history, fallen))),
        _timeline(history, _turning_points(history, set(sector.places))),
    ]
    return sector.name, history, sections


def _turning_points(history: History, inside: set[Position]) -> list[Event]:
    """Return the turning points that touch these hexes, and the rise and fall of the states in them."""
    turning = [each for each in history.events if is_turning_point(each)]
    local = {
        event.id
        for event in turning
        if not event.worlds
        or inside.intersection([*event.worlds, *(each.position for each in event.transfers)])
    }
    holders = {each.code for event in history.events for each in event.transfers if each.position in inside}
    return [
        event
        for event in turning
        if event.id in local
        or (event.kind in ("founding", "fall") and holders.intersection(event.polities[:1]))
    ]


def _cut_to(history: History, told: list[Event]) -> History:
    """Return the history with only these events, and those that led to them or set a stance."""
    ids = [each.id for each in told]
    ids += [each.event for polity in history.polities for each in polity.relations if each.event]
    kept: dict[str, Event] = {}
    while ids:
        if (event := history.by_id[ids.pop()]).id not in kept:
            kept[event.id] = event
            ids += event.causes
    cut = replace(history, events=in_order(kept.values()))
    named = named_positions(cut)
    return replace(cut, names=tuple(each for each in history.names if each[0] in named))


def _polity_items(history: History, polities: Iterable[PolityHistory]) -> Iterator[Item]:
    for polity in polities:
        facts = [polity.name + (" (hidden)" if polity.hidden else "")]
        facts += [] if polity.founded is None else [f"founded {in_year(history, polity.founded)}"]
        if polity.fell is not None:
            facts.append(f"fell {in_year(history, polity.fell)}")
        elif polity.ruler:
            facts.append(f"under {polity.ruler}")
        enemies = [_polity_name(history, each.code) for each in polity.relations if each.stance == "war"]
        yield Item(polity.code, ", ".join(facts) + (f"; at war with {', '.join(enemies)}" if enemies else ""))


def _world_name(history: History, position: Position) -> str:
    return f"{history.name_of.get(position, 'a world')} ({hexes.address(position)})"


def _polity_name(history: History, code: str) -> str:
    return history.by_code[code].name if code in history.by_code else code


def _world_sections(history: History, position: Position, code: str | None) -> Iterator[Section]:
    world, items = history.by_position[position], []
    if world.settled is not None:
        origin = f", from {_world_name(history, world.mother)}" if world.mother else ""
        items.append(Item("Settled", in_year(history, world.settled) + origin))
    if code and is_aligned(code):
        is_capital = code in history.by_code and history.by_code[code].capital == position
        since = "" if world.joined is None else f", joined {in_year(history, world.joined)}"
        items.append(
            Item("Capital of" if is_capital else "Polity", f"{_polity_name(history, code)} ({code}){since}")
        )
    for contest in history.contested:
        items.append(Item("Claimed by", ", ".join(_polity_name(history, each) for each in contest.claimants)))
    if world.zone_reason:
        items.append(Item("Zone", _with_truth(world.zone_reason, world.zone_secret)))
    factions = tuple(
        Item(
            each.strength.capitalize(),
            _with_truth(
                f"{each.name}{f', under {each.leader}' if each.leader else ''}. {each.aim or ''}".strip(),
                each.secret,
            ),
        )
        for each in world.factions
    )
    told = history.events_of_world(position)
    silence = () if items or factions or told else ("No past is told of this world.",)
    yield Section("today", "Today", silence, tuple(items))
    yield Section("factions", "Factions", items=factions)
    yield _timeline(
        history, (replace(each, text=each.text + outcome_for(history, each, position)) for each in told)
    )


def _polity_sections(history: History, polity: PolityHistory) -> Iterator[Section]:
    ruler, economy = polity.ruler, polity.economy
    since = f", came to power {in_year(history, ruler.since)}" if ruler and ruler.since is not None else ""
    facts = {
        "Capital": polity.capital and _world_name(history, polity.capital),
        "Government": polity.government,
        "Founded": None if polity.founded is None else in_year(history, polity.founded),
        "Fell": None if polity.fell is None else in_year(history, polity.fell),
        "Last ruler" if polity.fell else "Ruler": ruler
        and f"{ruler}{since}. {ruler.character or ''}".strip(),
        "Economy": economy
        and f"Worlds: {economy.worlds:,}. People: {economy.people:,}. "
        f"Product: MCr{economy.megacredits:,} a year. Highest tech level: {economy.tech}. {economy.text}",
        "Fleet": polity.fleet and polity.fleet.text,
    }
    yield Section("today", "Facts", items=tuple(Item(label, text) for label, text in facts.items() if text))
    yield Section("aims", "Aims", tuple(each.text for each in polity.aims))
    relations = (
        Item(
            each.stance.capitalize(),
            f"{_polity_name(history, each.code)} ({each.code}). {each.cause or ''}".strip(),
        )
        for each in polity.relations
    )
    yield Section("relations", "Relations", items=tuple(relations))
    yield Section("secret", "Secret", (polity.secret,) if polity.secret else (), referee_only=True)


def _timeline(history: History, events: Iterable[Event]) -> Section:
    items = (
        Item(
            history.date(each.years_ago),
            _with_truth(("[Hidden] " if each.hidden else "") + each.text, each.secret),
        )
        for each in events
    )
    return Section("timeline", "Timeline", items=tuple(items))


def _with_truth(text: str, truth: str | None) -> str:
    return f"{text} [Referee: {truth}]" if truth else text

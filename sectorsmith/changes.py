"""The differences between two charts of one sector, in a referee's words."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from exporters.dossier.figures import counted
from pipeline import hexes
from pipeline.errors import first_few
from pipeline.facts.row import Fact
from pipeline.facts.table import FACTS, SYSTEM_FACTS
from pipeline.hexes import Position, SectorAt
from pipeline.model.bodies import Body
from pipeline.model.chart import Label, Polity, Route, Sector
from pipeline.model.places import Place
from pipeline.model.stars import Star
from pipeline.model.system import System

Item = TypeVar("Item")
Lines = Iterator[str]

# A change of `places` is told as a change of the charted subsectors.
_UNSTORED = ("places", "slug", "far_names", "far_places", "far_systems", "markets", "edition")
_VOLUMES = ("credits", "tons", "passengers")
_QUOTED_LENGTH = 60
_HEXES_NAMED = 8


def changes(old: Sector, new: Sector) -> list[str]:
    """Return one line for each difference, and none only if every fact that the JSON stores is the same."""
    old, new = _without_ids(old), _without_ids(new)
    if not all(any(system.depth_key for system in sector.systems) for sector in (old, new)):
        old, new = _without_depth_keys(old), _without_depth_keys(new)
    lines = [
        f"Sector: {each}" for each in _facts(old, new, _other_fields(old, *_PARTS, *_UNSTORED, "subsectors"))
    ]
    if old.charted != new.charted:
        lines.append(f"Sector: charted subsectors {old.charted or 'none'} to {new.charted or 'none'}")
    for letter in sorted({*old.subsectors, *new.subsectors}):
        before, after = old.subsectors.get(letter), new.subsectors.get(letter)
        if before != after:
            lines.append(f"Subsector {letter}: name {_quoted(before)} to {_quoted(after)}")
    for part, compare in _PARTS.items():
        if getattr(old, part) != getattr(new, part):
            found = list(compare(old, new))
            lines += found if found or old.at != new.at else [f"Sector: the order of its {part} changed"]
    return lines


def _without_ids(sector: Sector) -> Sector:
    """Return the sector without its polities' ids, which older files and other formats lack."""
    return replace(sector, polities=tuple(replace(polity, id=None) for polity in sector.polities))


def _without_depth_keys(sector: Sector) -> Sector:
    """Return the sector without the keys to its places, which older files and other formats lack."""
    return replace(
        sector,
        systems=tuple(replace(system, depth_key=None) for system in sector.systems),
        rerolls={part: count for part, count in sector.rerolls.items() if not part.endswith(" places")},
    )


def as_markdown(changes_by_sector: dict[str, list[str]]) -> str:
    """Return a section for each sector that changed, for a pull request."""
    sections = [
        f"### {_escaped(name)}\n\n" + "".join(f"- {_escaped(line)}\n" for line in lines)
        for name, lines in changes_by_sector.items()
        if lines
    ]
    return "\n".join(sections) or "No changes.\n"


def _escaped(text: str) -> str:
    """Safe from Markdown and HTML, and from GitHub's mentions, issue links, autolinks and emoji."""
    text = re.sub(r"[\\`*_\[\]|~$#!]", r"\\\g<0>", " ".join(text.split()))
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    # GitHub links these even when they are escaped. An invisible word joiner stops it.
    return re.sub(r"@|#(?=[0-9])|:(?=//|[a-zA-Z])|www(?=\.)", "\\g<0>&#8288;", text)


def _quoted(value: object) -> str:
    if value is None:
        return "none"
    text = " ".join(str(value).split())
    return f'"{text[:_QUOTED_LENGTH]}{"..." if len(text) > _QUOTED_LENGTH else ""}"'


def _shown(value: Any, fact: Fact) -> str | None:
    """Return the value in a few words, or None if it is rolled prose or has parts of its own."""
    if value is None or value == ():
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if fact.is_prose or fact.name == "name":
        return None if fact.is_prose and fact.stage else _quoted(value)
    if isinstance(value, tuple) and fact.name in ("owner", "capital"):
        return hexes.address(value)
    items = value if isinstance(value, tuple) else (value,)
    if not all(isinstance(item, str | int | float) for item in items):
        return None
    return {"at": ",", "trade_codes": " ", "remarks": " "}.get(fact.name, ", ").join(map(str, items))


def _facts(old: Struct, new: Struct, fields: Iterable[str]) -> Lines:
    for field in fields:
        before, after = getattr(old, field), getattr(new, field)
        if before == after:
            continue
        fact = FACTS[type(new)].get(field, Fact(field))
        was, now = _shown(before, fact), _shown(after, fact)
        if None in (was, now) or was == now:
            verb = "changed" if bool(before) == bool(after) else "added" if after else "removed"
            yield f"{fact.words} {verb}"
        else:
            yield f"{fact.words} {was} to {now}"


def _other_fields(item: Struct, *handled: str) -> list[str]:
    """Return the item's other fields, so that a new fact is compared without a change here."""
    return [field for field in item.__struct_fields__ if field not in handled]


def _paired(
    old: Sequence[Item], new: Sequence[Item], key: Callable[[Item], Any]
) -> Iterator[tuple[Item | None, Item | None]]:
    """Return the items that differ, old beside new. Several with one key are paired in their order."""
    sides: list[dict[tuple[Any, int], Item]] = [{}, {}]
    for side, items in zip(sides, (old, new), strict=True):
        seen: dict[Hashable, int] = {}
        for item in items:
            seen[key(item)] = count = seen.get(key(item), 0) + 1
            side[key(item), count] = item
    for each in sorted(sides[0].keys() | sides[1].keys()):
        if sides[0].get(each) != sides[1].get(each):
            yield sides[0].get(each), sides[1].get(each)


def _systems(old: Sector, new: Sector) -> Lines:
    # By hex, so that a tab file, which has no position, can be compared with one that has.
    for before, after in _paired(old.systems, new.systems, lambda system: system.hex):
        if before and after:
            yield from (f"{_title(after)}: {change}" for change in _system_changes(before, after))
        elif system := before or after:
            yield f"{_title(system)}: {'added' if after else 'removed'} ({system.uwp})"


def _title(system: System) -> str:
    return f"{system.hex} {system.name or ''}".rstrip()


def _system_changes(old: System, new: System) -> Lines:
    yield from _facts(old, new, ["name"])
    for fact in SYSTEM_FACTS:
        if fact.part_of and fact.digit is not None:
            before, after = (getattr(system, fact.part_of)[fact.digit] for system in (old, new))
            if before != after:
                yield f"{fact.words} {before} to {after}"
    if old.stars != new.stars:
        yield _star_change(old.stars, new.stars)
    if old.bodies != new.bodies:
        yield _body_change(old.bodies, new.bodies)
    if old.depth_key != new.depth_key:
        yield "places and surfaces rolled afresh"
    elif old.places and new.places:
        yield from _place_changes(old.places, new.places)
    told = ("place", "name", "uwp", "pbg", "stars", "bodies", "replaced_ground", "depth_key", "places")
    yield from _facts(old, new, _other_fields(old, *told))


def _place_changes(old: Sequence[Place], new: Sequence[Place]) -> Lines:
    for before, after in _paired(old, new, lambda place: place.id):
        if before and after:
            yield f"place {after.id}: {', '.join(_facts(before, after, _other_fields(after)))}"
        elif place := before or after:
            yield f"place {place.id} {'added' if after else 'removed'}"


def _star_change(old: Sequence[Star], new: Sequence[Star]) -> str:
    before, after = (", ".join(star.type for star in stars) or "none" for stars in (old, new))
    if before != after:
        return f"stars {before} to {after}"
    fields = [field for field in Star.__struct_fields__ if _column(old, field) != _column(new, field)]
    return f"stars changed in {', '.join(fields)}"


def _column(items: Sequence[Struct], field: str) -> list[object]:
    return [getattr(item, field) for item in items]


def _body_change(old: Sequence[Body], new: Sequence[Body]) -> str:
    if len(old) != len(new):
        return f"planets and belts {len(old) or 'none'} to {len(new) or 'none'}"
    changed = sum(before != after for before, after in zip(old, new, strict=True))
    mains = [next((body.au for body in bodies if body.main), None) for bodies in (old, new)]
    moved = f", the main world's orbit from {mains[0]} to {mains[1]} AU" if mains[0] != mains[1] else ""
    return f"{changed} of {len(new)} planets and belts changed{moved}"


def _polities(old: Sector, new: Sector) -> Lines:
    for before, after in _paired(old.polities, new.polities, lambda polity: polity.code):
        if before and after:
            told = (*_facts(before, after, _other_fields(after, "hexes")), *_border_changes(before, after))
            yield from (f"Polity {after.code} {after.name}: {change}" for change in told)
        elif polity := before or after:
            size = counted(len(polity.hexes), "hex", "hexes")
            yield f"Polity {polity.code} {polity.name}: {'added' if after else 'removed'} ({size})"


def _border_changes(old: Polity, new: Polity) -> Lines:
    before, after = (set(map(hexes.label, polity.hexes)) for polity in (old, new))
    for verb, labels in ("gains", sorted(after - before)), ("loses", sorted(before - after)):
        if labels:
            yield f"border {verb} {first_few(labels, _HEXES_NAMED)}"


def _routes(old: Sector, new: Sector) -> Lines:
    names = {system.place: _title(system) for system in (*old.systems, *new.systems)}

    def title(route: Route, home: SectorAt) -> str:
        start, end = (names.get(position) or hexes.short_address(position, home) for position in _ends(route))
        return f"{route.kind[:1].upper()}{route.kind[1:]} route {start} to {end}"

    busier = 0
    for before, after in _paired(old.routes, new.routes, lambda route: (route.kind, *sorted(_ends(route)))):
        if before and after:
            busier += _volume(before) != _volume(after)
            # A route read from XML spells out the look that a rolled one is given anyway.
            styled = () if before.attributes and after.attributes else ("attributes",)
            fields = _other_fields(after, "start", "end", *_VOLUMES, *styled)
            yield from (f"{title(after, new.at)}: {change}" for change in _facts(before, after, fields))
            if before.start != after.start:
                yield f"{title(after, new.at)}: listed from its other end"
        elif route := before or after:
            yield f"{title(route, (new if after else old).at)}: {'added' if after else 'removed'}"
    if busier:
        yield f"Routes: the traffic changed on {counted(busier, 'route')}"


def _ends(route: Route) -> tuple[Position, Position]:
    return route.start, route.end


def _volume(route: Route) -> list[int | None]:
    return [getattr(route, field) for field in _VOLUMES]


def _labels(old: Sector, new: Sector) -> Lines:
    def key(label: Label) -> tuple[str, str]:
        return hexes.label(label.place), label.text

    for before, after in _paired(old.labels, new.labels, key):
        if label := after or before:
            what = _label_change(before, after) if before and after else "added" if after else "removed"
            yield f"Label {_quoted(label.text)} at {hexes.label(label.place)}: {what}"


def _label_change(old: Label, new: Label) -> str:
    return ", ".join(_facts(old, new, _other_fields(new, "place", "attributes"))) or "moved or restyled"


def _trade(old: Sector, new: Sector) -> Lines:
    pairs = list(_paired(old.trade, new.trade, lambda pair: (pair.start, pair.end)))
    if pairs:
        added, removed = (sum(pair[side] is None for pair in pairs) for side in (0, 1))
        before, after = (sum(pair.credits for pair in sector.trade) for sector in (old, new))
        yield (
            f"Trade: {counted(added, 'pair')} added, {removed} removed, "
            f"{len(pairs) - added - removed} changed; Cr{before:,} to Cr{after:,} a year"
        )


_PARTS = {"systems": _systems, "polities": _polities, "routes": _routes, "labels": _labels, "trade": _trade}

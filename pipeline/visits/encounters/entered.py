"""The referee's own patrons, ships and rumours, which come before the rolled ones."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import asdict, replace

from pipeline import hexes
from pipeline.campaign.visits import DIE_FACES, PatronEntry, RolledPart, RumourEntry, VesselEntry, VisitEntry
from pipeline.model.visit import Patron, Rumour, Vessel
from pipeline.visits.encounters.neighbourhood import Neighbourhood

Met = TypeVar("Met", bound=Patron | Vessel | Rumour)


def with_own_patrons(around: Neighbourhood, rolled: Iterable[Patron]) -> tuple[Patron, ...]:
    return _merged(around, "patrons", rolled, lambda entry: [_patron(around, each) for each in entry.patron])


def with_own_ships(around: Neighbourhood, rolled: Iterable[Vessel]) -> tuple[Vessel, ...]:
    return _merged(around, "ships", rolled, lambda entry: [_vessel(around, each) for each in entry.ship])


def with_own_rumours(around: Neighbourhood, rolled: Iterable[Rumour]) -> tuple[Rumour, ...]:
    return _merged(around, "rumours", rolled, lambda entry: list(map(_rumour, entry.rumour)))


def _merged(
    around: Neighbourhood, part: RolledPart, rolled: Iterable[Met], own: Callable[[VisitEntry], Sequence[Met]]
) -> tuple[Met, ...]:
    """Return the entered and then the rolled. A public one stands in for any earlier one of its name."""
    entries = around.campaign.visit_entries(around.position, around.week)
    # The dice are always rolled, since a week keeps to the first depth that any of its parts asks for.
    kept = list(rolled)
    if any(part in entry.without for entry in entries):
        kept = []
    entered: list[Met] = []
    for entry in entries:
        for new in own(entry):
            if entry.week > around.campaign.week:
                new = replace(new, hidden=True)
            if not new.hidden:
                entered = [each for each in entered if _name(each) != _name(new)]
                kept = [each for each in kept if _name(each) != _name(new)]
            entered.append(new)
    return (*entered, *kept)


def _name(met: Patron | Vessel | Rumour) -> str:
    return met.text if isinstance(met, Rumour) else met.name


def _patron(around: Neighbourhood, entry: PatronEntry) -> Patron:
    job = entry.job
    if entry.pay and f"Cr{entry.pay:,}" not in job:  # as it is in a job copied from a visit
        job += f" The pay is Cr{entry.pay:,}."
    outcomes = tuple(each for each in entry.outcomes for _ in range(DIE_FACES // len(entry.outcomes)))
    return Patron(**asdict(replace(entry, job=job, outcomes=outcomes)), places=(around.system.address,))


def _vessel(around: Neighbourhood, entry: VesselEntry) -> Vessel:
    start, end = (None if each is None else hexes.parse_position(each) for each in (entry.start, entry.end))
    ends = [each for each in (start, end) if each]
    return Vessel(
        name=entry.name,
        kind=entry.kind,
        tons=entry.tons or around.tables["ship_tons"].rows.get(entry.kind),
        start=start,
        end=end,
        start_name=around.name_at(start),
        end_name=around.name_at(end),
        in_port=not entry.in_space,
        captain=entry.captain,
        flag=entry.flag,
        cargo=entry.cargo,
        doing=entry.doing,
        hidden=entry.hidden or around.is_unknown(*ends) or any(map(around.campaign.is_hidden, ends)),
    )


def _rumour(entry: RumourEntry) -> Rumour:
    return Rumour(**asdict(entry))

"""Gathering the entries of a campaign's files by what they name. For one fact, the later entry wins."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from pipeline import hexes, limits
from pipeline.campaign.campaign import Known
from pipeline.campaign.entries import (
    Entries,
    EventEntry,
    KnownEntry,
    LabelEntry,
    MilieuEntry,
    PolityEntry,
    RouteEntry,
    SectorEntry,
    SourceKeys,
    StopEntry,
    SubsectorEntry,
    WorldEntry,
    split_place,
)
from pipeline.campaign.events import EnteredEvent, entered_event
from pipeline.campaign.shapes import entry_key
from pipeline.campaign.visits import EnteredVisit, VisitEntry, entered_visit
from pipeline.campaign.world_edits import WorldEdit, check_combined, combined, edit_of
from pipeline.errors import InputError, blamed_on
from pipeline.hexes import Position, SectorAt, SubsectorAt
from pipeline.model.chart import Label, Route
from pipeline.model.system import is_aligned
from pipeline.model.voyage import Stop
from pipeline.sky.places.entries import PlaceEdit, PlaceEntry
from pipeline.sky.rules import Rules
from pipeline.text import beside

if TYPE_CHECKING:
    from pipeline.readers.milieu import ListedSector

S = TypeVar("S", bound=Struct)


def _overlaid(earlier: S | None, later: S) -> S:
    """Return `earlier` with every key that `later` gives."""
    given = {key: value for key, value in asdict(later).items() if value is not None}
    return later if earlier is None else replace(earlier, **given)


class Merger:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._sectors: dict[SectorAt, SectorEntry] = {}
        self._milieu_sectors: dict[SectorAt, SectorEntry] = {}
        self.listed: dict[SectorAt, ListedSector] = {}  # the sectors taken from a milieu's index
        self.subsectors: dict[SubsectorAt, SubsectorEntry] = {}
        self.warnings: list[str] = []
        self.origins: dict[object, str] = {}  # the file and entry that last named a hex, a source or a code
        self._worlds: dict[Position, WorldEdit] = {}
        self._places: dict[Position, tuple[PlaceEntry, ...]] = {}
        self._polities: list[PolityEntry] = []
        self._hidden_codes: dict[str, bool] = {}
        self._added_routes: dict[tuple[str, Position, Position], Route] = {}
        self._removed_routes: set[tuple[str | None, Position, Position]] = set()
        self._labels: dict[tuple[Position, str], Label] = {}
        self._events: list[EnteredEvent] = []
        self._known: list[Known] = []
        self._stops: list[Stop] = []
        self._visits: list[EnteredVisit] = []
        self._file, self._origin = Path(), ""

    @property
    def sectors(self) -> dict[SectorAt, SectorEntry]:
        """The sectors' entries, laid over what any [[milieu]] entry gives them."""
        own = {at: _overlaid(self._milieu_sectors.get(at), entry) for at, entry in self._sectors.items()}
        return self._milieu_sectors | own

    def add(self, entries: Entries, file: Path) -> None:
        """Take in one file's entries. Raises InputError, naming the file and the entry."""
        self._file = file
        for table, rows in asdict(entries).items():
            for index, entry in enumerate(rows):
                self._origin = f"{file}: {entry_key(table, index)}"
                with blamed_on(self._origin):
                    getattr(self, f"_add_{table}")(entry)

    def merged(self) -> dict[str, Any]:
        """Return the fields of a Campaign that entries supply. Raises InputError where entries disagree."""
        for position, edit in self._worlds.items():
            with blamed_on(self.origins[position]):
                check_combined(edit)
        return {
            "sectors": self.sectors,
            "subsectors": self.subsectors,
            "worlds": self._worlds,
            "places": self._places,
            "polities": tuple(self._polities),
            "added_routes": tuple(self._added_routes.values()),
            "removed_routes": frozenset(self._removed_routes),
            "labels": tuple(self._labels.values()),
            "events": tuple(self._events),
            "origins": self.origins,
            "known": tuple(self._known),
            "stops": tuple(sorted(self._stops, key=lambda stop: stop.week)),
            "visits": tuple(self._visits),
            "warnings": tuple(self.warnings),
        }

    def _add_sector(self, entry: SectorEntry) -> None:
        self._sectors[entry.at] = _overlaid(self._sectors.get(entry.at), self._with_full_path(entry))

    def _add_milieu(self, entry: MilieuEntry) -> None:
        from pipeline.campaign.milieu import taken_sectors

        keys = {key: getattr(entry, key) for key in SourceKeys.__struct_fields__}
        for listed, name in taken_sectors(beside(self._file, entry.source), entry.sectors, entry.neighbours):
            at, source = listed.at, str(listed.data)
            taken = SectorEntry(at, name, source=source, **keys)
            self._milieu_sectors[at] = _overlaid(self._milieu_sectors.get(at), taken)
            self.listed[at], self.origins[source] = listed, self._origin

    def _add_subsector(self, entry: SubsectorEntry) -> None:
        with blamed_on("at"):
            at = hexes.parse_subsector(entry.at)
        self.subsectors[at] = _overlaid(self.subsectors.get(at), self._with_full_path(entry))

    def _with_full_path(self, entry: S) -> S:
        if (source := asdict(entry)["source"]) is None:
            return entry
        path = str(beside(self._file, source))
        self.origins[path] = self._origin
        return replace(entry, source=path)

    def _add_world(self, entry: WorldEntry) -> None:
        position = _position("hex", entry.hex)
        earlier = self._worlds.get(position)
        if earlier and earlier.remove and entry.remove is None:
            self.warnings.append(
                f"{self._origin}: {entry.hex} was removed earlier. Add remove = false to undo that."
            )
        self._worlds[position] = combined(earlier or WorldEdit(), edit_of(entry, position))
        self.origins[position] = self._origin

    def _add_place(self, entry: PlaceEdit) -> None:
        with blamed_on("at"):
            position, body = split_place(entry.at)
        added = PlaceEntry(body, self._origin, entry)
        self._places[position] = (*self._places.get(position, ()), added)

    def _add_polity(self, entry: PolityEntry) -> None:
        if not is_aligned(entry.code):
            raise InputError(f'code: "{entry.code}" starts with Na, which means non-aligned. Choose another.')
        named = [_position("worlds", world) for world in entry.worlds]
        named += [] if entry.capital is None else [_position("capital", entry.capital)]
        for claimed in entry.contested or ():
            _position("contested", claimed)
        self._polities.append(entry)
        self.origins[entry.code] = self._origin
        if entry.hidden is not None:
            self._hidden_codes[entry.code] = entry.hidden
        if not self._hidden_codes.get(entry.code):  # a hidden polity leaves the allegiances under it alone
            for position in filter(self._worlds.__contains__, named):
                self._worlds[position] = self._worlds[position].with_facts(allegiance=None)

    def _add_route(self, entry: RouteEntry) -> None:
        start, end = sorted((_position("from", entry.start), _position("to", entry.end)))
        if not 1 <= (parsecs := hexes.distance(start, end)) <= limits.JUMP:
            raise InputError(f"a route is one jump of 1 to {limits.JUMP} parsecs, and this one is {parsecs}.")
        if not entry.remove:
            kind = entry.kind or "communication"
            self._added_routes[kind, start, end] = Route(kind, start, end, hidden=entry.hidden)
            return
        if entry.hidden:
            raise InputError(
                "a removal cannot be hidden. To hide a route, remove it, and then add it as hidden."
            )
        self._removed_routes.add((entry.kind, start, end))
        for removed in [entry.kind] if entry.kind else ["communication", "trade"]:
            self._added_routes.pop((removed, start, end), None)

    def _add_label(self, entry: LabelEntry) -> None:
        position = _position("hex", entry.hex)
        self._labels[position, entry.text] = Label(position, entry.text, hidden=entry.hidden)

    def _add_event(self, entry: EventEntry) -> None:
        self._events.append(entered_event(entry, self._origin))

    def _add_known(self, entry: KnownEntry) -> None:
        if entry.hexes is not None:
            if (entry.near, entry.within, entry.subsector) != (None, None, None):
                raise InputError('hexes: goes with none of "near", "within" and "subsector".')
            listed = frozenset(_position("hexes", each) for each in entry.hexes)
            self._known.append(Known(entry.fields, listed=listed))
        elif entry.near is not None and entry.subsector is None:
            self._known.append(
                Known(entry.fields, near=_position("near", entry.near), within=entry.within or 0)
            )
        elif entry.subsector is not None and entry.near is None and entry.within is None:
            with blamed_on("subsector"):
                self._known.append(Known(entry.fields, hexes.parse_subsector(entry.subsector)))
        else:
            raise InputError('needs either "near", with "within" if you like, or "subsector", or "hexes".')

    def _add_stop(self, entry: StopEntry) -> None:
        self._stops.append(Stop(entry.week, _position("hex", entry.hex), entry.note, entry.secret))

    def _add_visit(self, entry: VisitEntry) -> None:
        self._visits.append(entered_visit(entry, self._rules.tables["base_price"].rows))


def _position(key: str, text: str) -> Position:
    with blamed_on(key):
        return hexes.parse_position(text)

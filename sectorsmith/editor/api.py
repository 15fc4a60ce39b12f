"""What the page may ask. Each call takes one checked JSON value and returns one, or raises InputError."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from exporters.dossier.visit import visit_dossier
from exporters.formats import DEFAULT_FORMATS, FORMATS, has_print_extra
from exporters.site.place_pages import section_data
from pipeline import hexes
from pipeline.campaign.campaign import Edition
from pipeline.errors import InputError
from pipeline.value_types import Week
from pipeline.visits.visiting import visit
from sectorsmith.editor import forms, rerolls
from sectorsmith.editor.building import Builder, BuildOrder
from sectorsmith.editor.changes import ChartSector, DrawRoute, ListedTable, Occupy, ReplaceEntry, SetKeys
from sectorsmith.editor.files import CampaignDraft, read_only_reason
from sectorsmith.editor.painting import PaintContested, PaintKnown, PaintTerritory
from sectorsmith.editor.session import Session
from sectorsmith.editor.shapes import fields_of, settings_tables
from sectorsmith.editor.subjects import FormSubject

AnyChange = (
    SetKeys | ReplaceEntry | Occupy | ChartSector | DrawRoute | PaintTerritory | PaintContested | PaintKnown
)


class _PolitiesQuery(Struct, frozen=True):
    sector: str
    also: str = ""  # a hex of the chosen polity, which may lie in another sector


class _VisitQuery(Struct, frozen=True):
    hex: str
    edition: Edition
    week: Week | None = None


class Api:
    """The calls of one request. A method's annotation is the type that its JSON is checked against."""

    def __init__(self, session: Session, builder: Builder, tab: str) -> None:
        self._session, self._builder, self._tab = session, builder, tab

    def state(self, _: None = None) -> dict[str, Any]:
        """Return what the page keeps asking for, after taking in any change on disk."""
        session = self._session
        session.follow()
        campaign, steps = session.campaign, session.steps_of(self._tab)
        return {
            "revision": session.revision,
            "file": session.path.name,
            "fault": session.fault and session.fault._asdict(),
            "readOnly": None if session.fault else read_only_reason(session.path),
            "undo": steps.done[-1].title if steps.done else None,
            "redo": steps.undone[-1].title if steps.undone else None,
            "week": campaign.week,
            "ship": hexes.address(campaign.stops_made[-1].position) if campaign.stops_made else None,
            "charted": {f"{x},{y}": letters for (x, y), letters in campaign.charted.items()},
            "look": repr((campaign.settings.output, bool(campaign.stops_made), bool(campaign.stops))),
            "outlines": f"{session.charts.outlines} {session.stamps}",
            "build": self._builder.progress,
        }

    def change(self, change: AnyChange) -> dict[str, Any]:
        if isinstance(change, SetKeys):
            self._require_table(change.subject)
        self._session.change(change, self._tab)
        return self.state()

    def undo(self, _: None) -> dict[str, Any]:
        self._session.step(self._tab, is_forward=False)
        return self.state()

    def redo(self, _: None) -> dict[str, Any]:
        self._session.step(self._tab, is_forward=True)
        return self.state()

    def form(self, subject: FormSubject) -> dict[str, Any]:
        self._require_table(subject)
        return forms.form(
            CampaignDraft(self._session.contents), self._session.charts.cartographer("referee"), subject
        )

    def entries(self, table: ListedTable) -> dict[str, Any]:
        entries = CampaignDraft(self._session.contents).entries(table)
        return {"fields": fields_of(table), "entries": [entry.values for entry in entries]}

    def rerolls(self, asked: rerolls.RerollQuery) -> list[dict[str, Any]]:
        if asked.subject.table not in ("world", "place"):
            raise InputError("Only a world or a place has rerolls to compare.")
        return rerolls.candidates(self._session, asked)

    def polities(self, asked: _PolitiesQuery) -> list[dict[str, Any]]:
        at = hexes.parse_sector(asked.sector)
        return forms.polities_near(self._session.charts.near("referee", at), at, asked.also)

    def known(self, _: None) -> list[tuple[bool, list[hexes.Position]]]:
        """Return the hexes of each [[known]] entry and of the stops, and whether all is known there."""
        campaign = self._session.campaign
        areas = [(each.fields is None, sorted(each.positions())) for each in campaign.known]
        return [*areas, (True, sorted(campaign.visited))] if areas else []

    def visit(self, asked: _VisitQuery) -> dict[str, Any]:
        position = hexes.parse_position(asked.hex)
        cartographer = self._session.charts.near(asked.edition, hexes.sector_of(position))
        dossier = visit_dossier(visit(cartographer, position, asked.week))
        return dossier._asdict() | {"sections": [section_data(each) for each in dossier.sections]}

    def choices(self, _: None) -> dict[str, Any]:
        """Return the tables of settings, and the formats that can be built, with those to offer first."""
        usable = [name for name, row in FORMATS.items() if has_print_extra() or not row.typeset]
        usual = self._session.campaign.settings.output.formats or (*DEFAULT_FORMATS, "html")
        return {
            "settings": settings_tables(),
            "formats": usable,
            "usual": usable if "all" in usual else usual,
        }

    def build(self, order: BuildOrder) -> dict[str, Any]:
        if self.state()["fault"]:
            raise InputError("Nothing can be built until the campaign file is mended.")
        self._builder.start(self._session.campaign, order)
        return self.state()

    @staticmethod
    def _require_table(subject: FormSubject) -> None:
        if subject.table not in ("", "world", "place", "polity", "sector", "subsector", *settings_tables()):
            raise InputError(f'There is no form for "{subject.table}".')


CALLS: dict[str, Callable[[Api, Any], object]] = {
    name: call for name, call in vars(Api).items() if not name.startswith("_")
}

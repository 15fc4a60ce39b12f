"""Rerolls side by side. Each is the campaign as it would be saved, so what is picked is what was shown."""

from typing import Any

from msgspec import Struct

from exporters.diagram.drawing import system_svg
from exporters.surfaces.world_map import tabletop_map
from pipeline import hexes, limits
from pipeline.campaign.entries import split_place
from pipeline.charting import Cartographer
from pipeline.errors import InputError
from pipeline.visits.visiting import visit
from sectorsmith.editor.changes import SetKeys
from sectorsmith.editor.files import CampaignDraft
from sectorsmith.editor.forms import as_it_stands
from sectorsmith.editor.session import Session
from sectorsmith.editor.subjects import FormSubject, counts_by_part, target_of

_AT_ONCE = 6


class RerollQuery(Struct, frozen=True):
    subject: FormSubject
    part: str = ""  # empty for every part
    first: int = 0  # the count to start from


def candidates(session: Session, asked: RerollQuery) -> list[dict[str, Any]]:
    """Return the next few rerolls: each one's count, the `reroll` that gives it, and its facts."""
    subject, cartographer = asked.subject, session.charts.cartographer("referee")
    written = target_of(CampaignDraft(session.contents), cartographer, subject).written().get("reroll")
    counts = counts_by_part(subject.table, written)
    found = []
    for count in range(asked.first, min(asked.first + _AT_ONCE, limits.REROLL + 1)):
        by_part = {part: each for part, each in (counts | {asked.part: count}).items() if each}
        reroll = (by_part if asked.part else count) or None
        card = {"count": count, "reroll": reroll, "isPresent": reroll == written}
        try:
            trial = session.trial(SetKeys(subject, {"reroll": reroll}, title="Reroll"))
            extras = {"picture": _picture(trial, asked), "week": _this_week(trial, asked)}
            found.append(card | as_it_stands(trial, subject) | extras)
        except InputError as error:  # as when an edited moon would be gone
            found.append(card | {"error": str(error).removeprefix(f"{session.path}: ")})
    return found


def _this_week(trial: Cartographer, asked: RerollQuery) -> list[tuple[str, str]]:
    """Return a few lines of the present visit, for the part that changes only visits."""
    if asked.part != "visits":
        return []
    found = visit(trial, hexes.parse_position(asked.subject.id))
    lots = ", ".join(f"{lot.good} {lot.tons} t" for lot in found.market)
    return [*([("For sale", lots)] if lots else []), *((patron.name, patron.job) for patron in found.patrons)]


def _picture(trial: Cartographer, asked: RerollQuery) -> str | None:
    """Return a drawing, for the parts whose change a form's facts would not show well."""
    theme = trial.campaign.settings.output.theme
    if asked.subject.table == "world" and asked.part in ("stars", "bodies"):
        system, _ = trial.place(hexes.parse_position(asked.subject.id))
        return system_svg(system, theme).decode()
    if asked.subject.table == "place" and asked.part == "surface":
        system, place, surface = trial.surface(*split_place(asked.subject.id))
        return tabletop_map(place.title(system.title), surface, theme).decode()
    return None

"""The rows of the table of facts for a chart's powers and its past."""

from typing import Annotated

from msgspec import Meta, Struct

from pipeline import limits
from pipeline import value_types as typed
from pipeline.facts.row import ANYWHERE, Fact
from pipeline.model.history import (
    Contest,
    Event,
    Faction,
    History,
    PolityHistory,
    Relation,
    Strength,
    WorldHistory,
)
from pipeline.settings import Name, TomlTable


class FactionEdit(TomlTable, frozen=True):
    name: Name
    strength: Strength = "minor"
    aim: typed.Text | None = None
    leader: Name | None = None
    secret: typed.Text | None = None


_STAGE = "pipeline.history"
_PAST = ("history",)
_FactionEdits = Annotated[tuple[FactionEdit, ...], Meta(max_length=limits.FACTIONS)]


def _rows(names: str, *shown_by: str) -> list[Fact]:
    return [Fact(name, _STAGE, shown_by=shown_by) for name in names.split()]


# fmt: off
# A [[world]] entry sets and rerolls these, as it does the facts of a system.
WORLD_HISTORY_FACTS = (
    Fact("position", shown_by=(ANYWHERE,)),
    Fact("settled", _STAGE, reroll="history", shown_by=_PAST, dice="settlement", entered_as=typed.YearsAgo),
    Fact("mother", _STAGE, reroll="history", shown_by=_PAST, dice="settlement", entered_as=str,
         title="mother world"),
    Fact("joined", _STAGE, reroll="history", shown_by=_PAST, dice="allegiances", entered_as=typed.YearsAgo),
    Fact("first_allegiance", _STAGE, shown_by=_PAST),
    Fact("zone_reason", _STAGE, reroll="zone_reason", shown_by=("zone_reason",), dice="zone reason",
         entered_as=typed.Text),
    Fact("zone_secret", _STAGE, reroll="zone_reason", dice="zone reason", entered_as=typed.Text,
         title="truth behind the zone"),
    Fact("factions", _STAGE, reroll="factions", shown_by=("factions",), dice="factions",
         entered_as=_FactionEdits),
    Fact("hidden"),
)

HISTORY_FACTS: tuple[tuple[type[Struct], tuple[Fact, ...]], ...] = (
    (History, (*_rows("year worlds polities events contested names", ANYWHERE),)),
    (WorldHistory, WORLD_HISTORY_FACTS),
    (Faction, (*_rows("name strength aim leader polity", "factions"), *_rows("secret"))),
    (Event, (*_rows("id years_ago kind text worlds polities causes transfers", "history"),
             *_rows("secret hidden"))),
    # A polity's fields are those known at its capital.
    (PolityHistory, (*_rows("code name colour capital government", ANYWHERE),
                     *_rows("founded fell past_rulers", "history"),
                     *_rows("ruler aims", "rulers"),
                     *_rows("economy fleet", "economy"),
                     *_rows("relations", "relations"),
                     *_rows("secret reroll hidden"))),
    (Relation, (*_rows("code stance cause event", "relations"), *_rows("hidden"))),
    (Contest, (*_rows("position claimants", "relations"), *_rows("hidden"))),
)
# fmt: on

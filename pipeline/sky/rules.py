"""The rules in force: the campaign's settings, and the tables that they select."""

from msgspec import Struct

from pipeline.bundled import bundled
from pipeline.settings import Settings
from pipeline.sky.markets.tables import market_tables
from pipeline.sky.world_rules import WorldRuleSet, world_rule_set
from pipeline.tables import Table, build_tables, definitions


class Rules(Struct, frozen=True):
    settings: Settings
    worlds: WorldRuleSet
    tables: dict[str, Table]


def rules_for(settings: Settings) -> Rules:
    """Return the tables that the settings select. Raises InputError for a faulty house rule."""
    sky = bundled("pipeline.sky", "tables.toml")
    world_rules = world_rule_set(settings.worlds.rules)
    known = world_rules.tables | definitions(
        sky["always"]
        | sky["stars"][settings.stars.rules]
        | sky["tech"].get(settings.tech.mode, {})
        | sky["politics"].get(settings.politics.level, {})
        | bundled("pipeline.sky.bodies", "tables.toml")
        | bundled("pipeline.sky.places", "tables.toml")
        | bundled("pipeline.sky.animals", "tables.toml")
        | bundled("pipeline.history", "tables.toml")
        | market_tables()
        | bundled("pipeline.sky", "encounter_tables.toml")
    )
    return Rules(settings, world_rules, build_tables(known, settings.tables))

"""The sky of one seed under one set of rules, before any edit."""

from pipeline.dice import DiceBox
from pipeline.hexes import Position
from pipeline.memo import Memo
from pipeline.model.system import TravelZone
from pipeline.sky.density import DensityField, has_system
from pipeline.sky.features import roll_zone
from pipeline.sky.names.naming import Names
from pipeline.sky.rules import Rules
from pipeline.sky.worlds import MainWorld, roll_main_world


class Sky:
    """Which hexes have systems, and their main worlds. Borders and links read these far past the chart."""

    def __init__(self, box: DiceBox, rules: Rules, own_names: tuple[str, ...] = ()) -> None:
        self.box = box
        self.rules = rules
        self.occupied = Memo(self._is_occupied)
        self.main_worlds = Memo(self._main_world)
        self.zones = Memo(self._zone)
        self.names = Names(box, own_names, self.occupied.__getitem__, rules.settings.names.sector)
        self._field = DensityField(box)

    def density(self, position: Position, setting: str | None = None) -> str:
        setting = setting or self.rules.settings.space.density
        return self._field.level(position) if setting == "varied" else setting

    def _is_occupied(self, position: Position) -> bool:
        return has_system(self.box.dice("presence", position), self.rules, self.density(position))

    def _main_world(self, position: Position) -> MainWorld:
        return roll_main_world(self.box.dice("world", position), self.rules)

    def _zone(self, position: Position) -> TravelZone:
        return roll_zone(self.box.dice("zone", position), self.rules, self.main_worlds[position].profile)

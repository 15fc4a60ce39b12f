"""Dice that show what a test tells them to."""

from pipeline.campaign.loading import load_campaign
from pipeline.dice import Dice, DiceBox


def rules_with(**flags):
    """Rules from settings such as stars__rules="fuzion"."""
    return load_campaign(None, {key.replace("__", "."): value for key, value in flags.items()}, "x").rules


class ScriptedDice(Dice):
    """`script` gives each named roll its totals in turn. A roll that it lacks fails, or goes to `others`."""

    def __init__(self, script, others=None):
        self.script = {
            name: list(totals) if isinstance(totals, list) else [totals] for name, totals in script.items()
        }
        self._others = others

    def faces(self, name, count, sides):
        if self._others and not self.script.get(name):
            return self._others.faces(name, count, sides)
        total = self.script[name].pop(0)
        assert count <= total <= count * sides, f"{count}D{sides} cannot show {total}"
        return (total,)

    @property
    def is_spent(self):
        return not any(self.script.values())


class ScriptedBox(DiceBox):
    """Scripts by (stage, place), over the keyed dice."""

    def __init__(self, scripts):
        super().__init__("scripted")
        self._scripts = scripts

    def dice(self, stage, position, reroll=0):
        return ScriptedDice(self._scripts.get((stage, position), {}), super().dice(stage, position, reroll))

"""The dice of a world's visits."""

from pipeline.charting import Cartographer
from pipeline.dice import Dice
from pipeline.hexes import Position


def visit_dice(cartographer: Cartographer, stage: str, position: Position, week: int = 0) -> Dice:
    """Return the dice for one part of a visit. The world's `reroll = {visits = N}` gives others."""
    edit = cartographer.campaign.worlds.get(position)
    count = edit.rerolls.get("visits") if edit else None
    return cartographer.space.sky.box.dice(f"{stage}, reroll {count}" if count else stage, position, week)

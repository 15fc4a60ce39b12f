"""A week's freight, passengers and mail from one world to another."""

import re
from functools import cache
from typing import Any, NamedTuple

from pipeline.bundled import bundled
from pipeline.dice import Dice

_EXPRESSION = re.compile(r"(\d)D(\d)(?:x(\d+))?(-\d)?")


class Traffic(NamedTuple):
    freight_tons: int = 0
    high: int = 0  # passengers, like the next two
    middle: int = 0
    low: int = 0
    mail_tons: int = 0


def roll_traffic(dice: Dice, port: str) -> Traffic:
    return Traffic(
        **{name: _rolled(dice, name, expression) for name, expression in _ports().get(port, {}).items()}
    )


@cache
def _ports() -> dict[str, Any]:
    return bundled("pipeline.sky", "traffic.toml")


def _rolled(dice: Dice, name: str, expression: str) -> int:
    count, sides, times, less = _EXPRESSION.findall(expression)[0]
    return sum(dice.faces(name, int(count), int(sides))) * int(times or 1) + int(less or 0)

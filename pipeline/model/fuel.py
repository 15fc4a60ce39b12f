"""Where a ship can refuel in a system."""

from typing import Literal

from pipeline.model.system import System

Refuel = Literal["any", "port", "wild"]

REFINED, UNREFINED, GAS_GIANT, WATER = "refined at port", "unrefined at port", "gas giant", "water"
PORT_FUEL = {"A": REFINED, "B": REFINED, "C": UNREFINED, "D": UNREFINED}


def fuel_sources(system: System) -> tuple[str, ...]:
    """Return the known sources, best first."""
    sources = PORT_FUEL.get(system.port or ""), system.has_gas_giant and GAS_GIANT, system.has_water and WATER
    return tuple(source for source in sources if isinstance(source, str))


def refuelling(system: System, refuel: Refuel) -> str | None:
    """Return the best source that such a ship can use, if any. Unrestricted, it chances an unknown system."""
    for source in fuel_sources(system):
        if refuel == "any" or (refuel == "wild") == (source in (GAS_GIANT, WATER)):
            return source
    is_unknown = not system.port or system.digit("hydrographics") is None or system.has_gas_giant is None
    return "unknown" if refuel == "any" and is_unknown else None

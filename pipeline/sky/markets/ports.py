"""What a starport offers and charges, and what a jump costs a ship."""

from pipeline.model.fuel import GAS_GIANT, REFINED, UNREFINED, WATER, fuel_sources
from pipeline.model.market import Broker, Costs, Port
from pipeline.model.system import System
from pipeline.model.voyage import WEEKS_A_JUMP, Ship
from pipeline.sky.markets.prices import lack_of_market
from pipeline.sky.rules import Rules

_ONLINE_TECH = 8
_HULL_TONS_A_FUEL_TON = 10  # for each parsec
_WEEKS_A_MONTH = 4
_FUEL_FEES = {REFINED: "refined_fuel", UNREFINED: "unrefined_fuel"}


def port_at(rules: Rules, system: System) -> Port:
    fees, sources = rules.tables["port_fees"].rows, fuel_sources(system)
    sells_fuel, has_market = REFINED in sources or UNREFINED in sources, not lack_of_market(system)
    best_broker = rules.tables["best_broker"].rows.get(system.port, 0) if has_market else 0
    commissions = rules.tables["broker_commission"].rows
    return Port(
        starport=system.port,
        zone=system.zone,
        law=system.digit("law"),
        supplier_dm=rules.tables["supplier_dm"].rows.get(system.port, 0),
        online_suppliers=has_market and (system.digit("tech") or 0) >= _ONLINE_TECH,
        brokers=tuple(Broker(skill, commissions[str(skill)]) for skill in range(1, best_broker + 1)),
        berth=fees["berth"] if _has_berths(system) else None,
        berth_a_day=fees["berth_a_day"] if _has_berths(system) else None,
        refined_fuel=fees["refined_fuel"] if REFINED in sources else None,
        unrefined_fuel=fees["unrefined_fuel"] if sells_fuel else None,
        fuel_ferry=fees["fuel_ferry"] if sells_fuel else None,
        free_fuel=tuple(source for source in sources if source in (GAS_GIANT, WATER)),
    )


def jump_costs(rules: Rules, ship: Ship, start: System, fuel: str | None, parsecs: int) -> Costs:
    """Return the costs of one jump, with fuel from this source. Only a port's fuel is paid for."""
    fees = rules.tables["port_fees"].rows
    price = fees[_FUEL_FEES[fuel]] if fuel in _FUEL_FEES else 0
    return Costs(
        fuel=ship.tons * parsecs * price // _HULL_TONS_A_FUEL_TON,
        berth=fees["berth"] if _has_berths(start) else 0,
        upkeep=ship.monthly_cost * WEEKS_A_JUMP // _WEEKS_A_MONTH,
    )


def _has_berths(system: System) -> bool:
    return system.port not in (None, "X")

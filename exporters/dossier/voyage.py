"""The crew's ship and log as a dossier. Its sections' keys are `ship`, `log`, `planned` and `secret`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from exporters.dossier.figures import counted, money
from exporters.dossier.parts import Cell, Dossier, Item, Section, table_of, without_empty
from exporters.hidden import tagged
from pipeline import hexes
from pipeline.model.notation import one_line
from pipeline.model.voyage import Stop, Voyage


def voyage_dossier(voyage: Voyage) -> Dossier:
    """Return the ship, the stops that it has made, and for the referee those to come and their secrets."""
    made = [stop for stop in voyage.stops if stop.week <= voyage.week]
    planned = [f"{_dated(stop)}. {one_line(stop.note or '')}".strip() for stop in voyage.stops[len(made) :]]
    secrets = [f"{_dated(stop)}: {one_line(stop.secret)}" for stop in voyage.stops if stop.secret]
    sections = (
        Section("ship", "The ship", items=tuple(_ship_items(voyage))),
        _log(made),
        Section("planned", "Stops to come", tuple(planned), referee_only=True),
        Section("secret", "Referee's secrets", tuple(secrets), referee_only=True),
    )
    extent = f"{counted(len(made), 'stop')} · {counted(sum(_parsecs(made)), 'parsec')}"
    return Dossier(
        f"Voyage of {voyage.ship.name}" if voyage.ship.name else "Voyage",
        f"Week {voyage.week} · {extent}",
        without_empty(sections),
    )


def _stop_title(stop: Stop) -> str:
    return stop.name or ("Deep space" if stop.in_deep_space else "Unnamed system")


def _ship_items(voyage: Voyage) -> Iterator[Item]:
    ship = voyage.ship
    if here := voyage.present_stop:
        yield Item("Last stop", _where(here), here.position)
    yield Item("Hull", f"{ship.tons:,} tons, jump-{ship.jump}")
    yield Item("Hold", f"{ship.cargo:,} tons")
    berths = ((ship.staterooms, "stateroom"), (ship.low_berths, "low berth"))
    if free := [counted(count, kind) for count, kind in berths if count]:
        yield Item("For passengers", ", ".join(free))
    if ship.monthly_cost:
        yield Item("Monthly cost", money(ship.monthly_cost))
    if ship.credits is not None:
        yield Item("Money", money(ship.credits))
    yield Item("Broker DM", f"{ship.broker:+}")


def _log(stops: Sequence[Stop]) -> Section:
    rows: list[tuple[str | Cell, ...]] = [
        (
            str(stop.week),
            Cell(tagged(_stop_title(stop), stop.hidden), stop.position),
            hexes.address(stop.position),
            str(parsecs or ""),
            one_line(stop.note or ""),
        )
        for stop, parsecs in zip(stops, [0, *_parsecs(stops)], strict=False)
    ]
    return Section("log", "Log", table=table_of(("Week", "World", "Hex", "Parsecs", "Note"), rows))


def _parsecs(stops: Sequence[Stop]) -> list[int]:
    return [hexes.distance(one.position, other.position) for one, other in pairwise(stops)]


def _where(stop: Stop) -> str:
    return f"{_stop_title(stop)} ({hexes.address(stop.position)})"


def _dated(stop: Stop) -> str:
    return f"Week {stop.week}, {_where(stop)}"

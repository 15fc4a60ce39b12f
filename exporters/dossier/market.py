"""The sections of a visit that are about money.

Their keys are `port`, `law`, `market`, `black-market`, `selling`, `haggling` and `traffic`.
"""

from collections.abc import Iterator, Sequence

from exporters.dossier.parts import Cell, Section, table_of
from pipeline import hexes
from pipeline.model.market import Traffic
from pipeline.model.visit import Visit


def market_sections(visit: Visit) -> Iterator[Section]:
    yield traffic_section(visit.traffic, visit.week)


def traffic_section(traffic: Sequence[Traffic], week: int) -> Section:
    columns = "To", "World", "Parsecs", "Freight (t)", "High", "Middle", "Low", "Mail (t)"
    rows: list[tuple[str | Cell, ...]] = [
        (
            Cell(hexes.address(row.to), row.to),
            row.name or "",
            *map(str, (row.parsecs, row.freight_tons, row.high, row.middle, row.low, row.mail_tons)),
        )
        for row in traffic
    ]
    heading = f"Freight, passengers and mail in week {week}"
    words = () if rows else ("There is no neighbour to go to.",)
    return Section("traffic", heading, words, table=table_of(columns, rows))

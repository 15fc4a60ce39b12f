"""The sections of a visit that are about money.

Their keys are `port`, `law`, `market`, `black-market`, `selling`, `haggling` and `traffic`.
"""

from collections.abc import Iterator, Sequence

from exporters.dossier.figures import money
from exporters.dossier.key import WORDS, meaning
from exporters.dossier.parts import Cell, Item, Section, SectionTable, table_of
from pipeline import hexes
from pipeline.model.market import Fares, Lot, Port, Traffic
from pipeline.model.system import WARNING_ZONES
from pipeline.model.visit import Visit
from pipeline.uwp import EHEX


def market_sections(visit: Visit) -> Iterator[Section]:
    yield Section("port", "Port", items=tuple(_port_items(visit.port)))
    if visit.no_market:
        yield Section("market", "Market", (visit.no_market,))
    else:
        yield from (_law(visit), _market(visit), _black_market(visit), _selling(visit), _haggling(visit))
    if visit.fares:
        yield traffic_section(visit.traffic, visit.fares, visit.week)


def traffic_section(traffic: Sequence[Traffic], fares: Fares, week: int) -> Section:
    heading = f"Freight, passengers and mail in week {week}"
    if not traffic:
        return Section("traffic", heading, ("There is no known neighbour to go to.",))
    rows: list[tuple[str | Cell, ...]] = [
        (
            Cell(hexes.address(row.to), row.to),
            row.name or "",
            *map(str, (row.parsecs, row.freight_tons, row.high, row.middle, row.low, row.mail_tons)),
        )
        for row in traffic
    ]
    pay = (
        f"For each {'parsec' if fares.by_parsec else 'jump'}, a ton pays {money(fares.freight)}, "
        f"and a passage {money(fares.high)}, {money(fares.middle)} or {money(fares.low)}. "
        f"Mail pays an armed ship {money(fares.mail)} a trip."
    )
    if len({row.freight_tons > 0 for row in traffic}) > 1:
        pay += " Nothing is bound for a red zone or an empty world."
    columns = "To", "World", "Parsecs", "Freight (t)", "High", "Middle", "Low", "Mail (t)"
    return Section("traffic", heading, (pay,), table=table_of(columns, rows))


def black_market_tag(is_legal: bool) -> str:
    """Return what to put after the name or the price of a good."""
    return "" if is_legal else " (black market)"


def _port_items(port: Port) -> Iterator[Item]:
    words = port.starport and meaning("port", port.starport)
    yield Item("Starport", f"{port.starport} – {words}" if words else "Unknown")
    if port.zone and port.zone in WARNING_ZONES:
        yield Item("Travel zone", f"{port.zone.title()} – {WORDS['zones'][port.zone]}")
    if port.berth is not None and port.berth_a_day is not None:
        yield Item("Berth", f"{money(port.berth)} for six days, then {money(port.berth_a_day)} a day")
    kinds = {"refined": port.refined_fuel, "unrefined": port.unrefined_fuel}
    if sold := [f"{money(price)} a ton {kind}" for kind, price in kinds.items() if price is not None]:
        yield Item("Fuel", f"{', '.join(sold)}; {money(port.fuel_ferry or 0)} more if it is ferried out")
    if port.free_fuel:
        yield Item("Free fuel", " or ".join(port.free_fuel).capitalize() + ", unrefined")
    elif not sold:
        yield Item("Fuel", "None is known")
    if port.brokers:
        yield Item(
            "Brokers", ", ".join(f"skill {each.skill} for {each.commission}%" for each in port.brokers)
        )


def _law(visit: Visit) -> Section:
    law = visit.port.law
    items = [Item("Law level", "Unknown" if law is None else f"{law} – {meaning('law', EHEX[law])}")]
    if banned := "; ".join(price.good for price in visit.prices if not price.legal):
        items.append(Item("Black market only" if law == 0 else "Banned goods", banned))
    return Section("law", "What the law forbids", items=tuple(items))


def _market(visit: Visit) -> Section:
    online = ", or Computers in 1D6 hours" if visit.port.online_suppliers else ""
    finding = (
        f"Finding a supplier or a buyer is 8+ at DM {visit.port.supplier_dm:+}: Broker in 1D6 days{online}."
    )
    unusual = tuple(Item("Unusual cargo", f"{text}. The price is open.") for text in visit.unusual_cargo)
    return Section("market", "Market", (finding,), unusual, _lots_table(visit.market))


def _black_market(visit: Visit) -> Section:
    finding = f"Finding a dealer is 8+ at DM {visit.port.supplier_dm:+}: Streetwise in 1D6 days."
    words = (finding,) if visit.black_market else (f"{finding} None has anything to sell this week.",)
    return Section("black-market", "Black market", words, table=_lots_table(visit.black_market))


def _lots_table(lots: Sequence[Lot]) -> SectionTable | None:
    rows = [
        (
            lot.good,
            f"{lot.tons:,}",
            f"{lot.base_price:,}",
            f"{lot.purchase_dm - lot.sale_dm:+}",
            f"{lot.mean_purchase:,}",
        )
        for lot in lots
    ]
    return table_of(("Good", "Tons", "Base price", "DM to buy", "Mean price"), rows)


def _selling(visit: Visit) -> Section:
    rows = [
        (
            price.good + black_market_tag(price.legal),
            f"{price.base_price:,}",
            f"{dm:+}",
            f"{price.mean_sale:,}",
        )
        for price in sorted(visit.prices, key=lambda price: price.purchase_dm - price.sale_dm)
        if (dm := price.sale_dm - price.purchase_dm)
    ]
    words = f"{'Any other' if rows else 'Every'} good sells here at DM +0."
    for_sale = {lot.good for lot in (*visit.market, *visit.black_market)}
    unlisted = [
        each for each in visit.prices if each.sale_dm == each.purchase_dm and each.good not in for_sale
    ]
    if unlisted:
        words += f" Base prices: {'; '.join(f'{each.good} {each.base_price:,}' for each in unlisted)}."
    table = table_of(("Good", "Base price", "DM to sell", "Mean price"), rows)
    return Section("selling", "Selling here", (words,), table=table)


def _haggling(visit: Visit) -> Section:
    words = (
        "For each good, roll 2D6 and add its DM and the trader's Broker DM, for a percentage of the base "
        f"price. Prices are credits a ton, and the means are for a Broker DM of {visit.broker:+}."
    )
    first, *middle, last = (step.result for step in visit.price_table)
    rows = [
        ("Buy", *(str(step.purchase) for step in visit.price_table)),
        ("Sell", *(str(step.sale) for step in visit.price_table)),
    ]
    table = table_of(("Roll", f"{first}-", *map(str, middle), f"{last}+"), rows)
    return Section("haggling", "Haggling", (words,), table=table)

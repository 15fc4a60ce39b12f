"""A world's usual prices, and where a week's lots would sell best."""

from collections.abc import Iterable, Iterator

from exporters.dossier.figures import money
from exporters.dossier.parts import Cell, Item, Section, table_of
from pipeline import hexes
from pipeline.model.market import Market, Price
from pipeline.model.visit import Visit

_MOST_IN_A_LINE = 6


def prices_section(market: Market | None) -> Section:
    """Return the goods that are cheaper or dearer here than elsewhere, the cheapest first."""
    if not market:
        return Section("prices", "Prices")
    rows = [
        (_named(each), f"{each.base_price:,}", f"{each.mean_purchase:,}", f"{each.mean_sale:,}")
        for each in _unusual(market)
    ]
    words = f"Mean prices, in credits a ton. {'Any other' if rows else 'Every'} good trades here at DM +0."
    return Section("prices", "Prices", (words,), table=table_of(("Good", "Base", "To buy", "To sell"), rows))


def price_lines(market: Market | None) -> Iterator[Item]:
    """Yield the best goods to buy and to sell, with their mean prices, where there is no room for a table."""
    prices = _unusual(market) if market else []
    cheap = [(each, each.mean_purchase) for each in prices if each.purchase_dm > each.sale_dm]
    dear = [(each, each.mean_sale) for each in reversed(prices) if each.purchase_dm < each.sale_dm]
    for label, goods in (("Buy", cheap), ("Sell", dear)):
        if listed := [f"{_named(good)} {money(price)}" for good, price in goods[:_MOST_IN_A_LINE]]:
            yield Item(label, "; ".join(listed) + ".")


def outlets_section(visit: Visit, others: Iterable[Visit], jump: int) -> Section | None:
    """Return the best of `others` within the jump for each lot that would make a profit, or None.

    Like `trade`, it leaves out red zones and the black market.
    """
    outlets = [
        (other, {price.good: price.mean_sale for price in other.prices if price.legal})
        for other in others
        if 0 < hexes.distance(visit.position, other.position) <= jump and other.port.zone != "red"
    ]
    deals = []
    for lot in visit.market:
        offers = [
            (sales[lot.good] - lot.mean_purchase, other) for other, sales in outlets if lot.good in sales
        ]
        if offers and (best := max(offers, key=lambda offer: offer[0]))[0] > 0:
            deals.append((*best, lot))
    rows: list[tuple[str | Cell, ...]] = [
        (
            lot.good,
            f"{lot.tons:,}",
            Cell(other.name or hexes.label(other.position), other.position),
            f"{profit:,}",
        )
        for profit, other, lot in sorted(deals, key=lambda deal: -deal[0])
    ]
    words = f"The best market within jump-{jump} for each of this week's lots, at the mean prices."
    table = table_of(("Good", "Tons", "Take it to", "Profit a ton"), rows)
    return Section("outlets", "Where it sells", (words,), table=table) if table else None


def _unusual(market: Market) -> list[Price]:
    prices = (each for each in market.prices if each.purchase_dm != each.sale_dm)
    return sorted(prices, key=lambda each: each.sale_dm - each.purchase_dm)


def _named(price: Price) -> str:
    return price.good if price.legal else f"{price.good} (banned)"

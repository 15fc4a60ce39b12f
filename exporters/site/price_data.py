"""What prices/colouring.js needs to colour a sector by the price of a good."""

from typing import Any

from pipeline.model.chart import Sector
from pipeline.model.market import Price
from pipeline.text import slug


def price_data(sector: Sector) -> dict[str, Any]:
    """Return the goods, the lists of prices, and which list each world has. Many worlds share one."""
    lists: dict[tuple[Price, ...], int] = {}
    worlds = [(*each.position, lists.setdefault(each.prices, len(lists))) for each in sector.markets]
    goods = sector.markets[0].prices if sector.markets else ()
    return {
        "goods": [{"id": slug(each.good), "name": each.good, "base": each.base_price} for each in goods],
        "lists": [
            [
                (each.purchase_dm - each.sale_dm, each.mean_purchase, each.mean_sale, each.legal)
                for each in prices
            ]
            for prices in lists
        ],
        "worlds": worlds,
    }

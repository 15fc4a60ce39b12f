"""The definitions of the tables of trade: those of tables.toml, and one for each column of the goods."""

from typing import Any

from pipeline.bundled import bundled
from pipeline.sky.markets import amounts

UNUSUAL_CARGO = "Unusual Cargo"
TRAFFIC_KINDS = ("freight_tons", "high", "middle", "low", "mail_tons")
NEVER_BANNED = 99

_DICE = {"pattern": amounts.PATTERN, "example": amounts.EXAMPLE}
_DM = r"[A-Za-z]{2} \+[1-9]"
_DMS = {"pattern": f"(?:{_DM}(?:, {_DM})*)?", "example": 'trade codes with DMs, such as "Ht +2, In +3"'}


def market_tables() -> dict[str, Any]:
    """Return each table's definition, as a TOML file would give it."""
    goods = bundled(__package__, "goods.toml")
    every = goods["common"] | goods["trade"]

    def column(about: str, key: str, blank: object = "", **checks: Any) -> dict[str, Any]:
        rows = {good: figures.get(key, blank) for good, figures in every.items()}
        return {"about": about, "figures": True, "rows": rows, **checks}

    bans = {good: figures.get("banned_from", NEVER_BANNED) for good, figures in goods["trade"].items()}
    return bundled(__package__, "tables.toml") | _traffic_tables() | {
        "trade_goods": {
            "about": "A good that a supplier has besides the common ones. These are the 36 results of D66.",
            "dice": "1D36",
            "rows": {str(roll): good for roll, good in enumerate([*goods["trade"], UNUSUAL_CARGO], 1)},
        },
        "base_price": column("The base price of a ton of each good", "base_price", numbers=(1, 10**8)),
        "lot_tons": column("The tons in one lot of each good", "tons", **_DICE),
        "purchase_dms": column("The trade codes that make each good cheap", "purchase", **_DMS),
        "sale_dms": column("The trade codes that make each good dear", "sale", **_DMS),
        "banned_from_law": {
            "about": f"The law level from which only the black market has a good; {NEVER_BANNED} is never",
            "figures": True,
            "numbers": (0, NEVER_BANNED),
            "rows": bans,
        },
    }  # fmt: skip


def _traffic_tables() -> dict[str, Any]:
    return {
        f"traffic_port_{port.lower()}": {
            "about": f"What waits at a class {port} starport for one destination",
            "figures": True,
            "rows": dict.fromkeys(TRAFFIC_KINDS, "0") | rows,
            **_DICE,
        }
        for port, rows in bundled(__package__, "traffic.toml").items()
    }

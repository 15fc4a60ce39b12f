"""The rows of the table of facts for a visit. The players have one only for a world that they know fully."""

from msgspec import Struct

from pipeline.facts.row import EVERYTHING, Fact, Reach
from pipeline.model.market import Lot, Port, Price, Traffic
from pipeline.model.visit import NearVisit, News, Patron, Rumour, Vessel, Visit
from pipeline.model.voyage import Stop, Voyage

_STAGE = "pipeline.visits"
_PRICE = "good base_price purchase_dm sale_dm mean_purchase mean_sale legal"


def _rows(public: str, secret: str = "") -> tuple[Fact, ...]:
    return (
        *(Fact(name, _STAGE, shown_by=(EVERYTHING,)) for name in public.split()),
        *(Fact(name, _STAGE) for name in secret.split()),
    )


# A world's visits in every week, which its entry can reroll. Freight and news keep their dice.
VISITS_OF_A_WORLD = Fact("visits", _STAGE, reroll="visits", shown_by=(EVERYTHING,), reach=Reach.NEARBY)

# fmt: off
# Whatever has `hidden` set is left out of the player's edition whole.
VISIT_FACTS: tuple[tuple[type[Struct], tuple[Fact, ...]], ...] = (
    (Visit, _rows("position name week no_market market black_market unusual_cargo prices price_table broker "
                  "port traffic fares patrons ships rumours news")),
    (Price, _rows(_PRICE)),
    (Lot, _rows(f"{_PRICE} tons")),
    (Port, _rows("starport zone law supplier_dm online_suppliers brokers berth berth_a_day refined_fuel "
                 "unrefined_fuel fuel_ferry free_fuel")),
    (Traffic, _rows("to name parsecs freight_tons high middle low mail_tons")),
    (NearVisit, _rows("jumps visit", secret="hidden")),
    (Voyage, _rows("ship week stops")),
    (Stop, _rows("week position note name in_deep_space", secret="secret hidden")),

    (Patron, _rows("name role upp age skills manner job needs pay places", secret="outcomes hidden")),
    (Vessel, _rows("name kind tons start end start_name end_name in_port captain flag cargo doing",
                   secret="hidden")),
    (Rumour, _rows("text", secret="true behind hidden")),
    (News, _rows("week arrived text position world", secret="secret hidden")),
)
# fmt: on

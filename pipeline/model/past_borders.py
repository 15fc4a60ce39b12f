"""The territory of polities in the past. History moves only worlds, and the empty hexes go with them."""

from collections import Counter
from collections.abc import Iterable

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Chart
from pipeline.model.history import History
from pipeline.model.system import is_aligned

REACH = 2  # how far from an empty hex lie the worlds that decide it


class PastBorders:
    """A chart's borders in any year. A chart without a history is always as it is today."""

    def __init__(self, chart: Chart) -> None:
        self._history = history = chart.history or History()
        self._worlds = {each.position for each in history.worlds if not each.hidden}
        self._settled = {each.position: each.settled for each in history.worlds if each.settled is not None}
        self._founded = {each.code: each.founded for each in history.polities if not each.hidden}
        self._members_today = self._members(0)
        self._holders_today = {at: each.code for each in chart.polities for at in each.public_part().hexes}

    def holders(self, positions: Iterable[Position], years_ago: int) -> dict[Position, str]:
        """Return the code of the polity that held each of these hexes, for those that one did.

        An empty hex is as it is today if all the worlds near it are, and else goes with most of the nearest.
        A system that was not yet settled counts as an empty hex. Worlds outside the chart are not counted.
        """
        then = self._members(years_ago)
        unsettled = {at for at, settled in self._settled.items() if settled < years_ago}
        worlds = self._worlds - (unsettled - then.keys())
        changed = {at for at, _ in then.items() ^ self._members_today.items()}
        holders = {}
        for position in positions:
            around, code = hexes.within(position, REACH), self._holders_today.get(position)
            if position in worlds:
                code = then.get(position) if position in changed else code
            elif not changed.isdisjoint(around):
                code = _holder_among(position, [each for each in around if each in worlds], then)
            elif code and (date := self._founded.get(code)) is not None and date < years_ago:
                code = None
            if code:
                holders[position] = code
        return holders

    def _members(self, years_ago: int) -> dict[Position, str]:
        """Return the code of each world that then belonged to a polity."""
        return {at: code for at, code in self._history.allegiances(years_ago).items() if is_aligned(code)}


def _holder_among(position: Position, near: list[Position], codes: dict[Position, str]) -> str | None:
    """Return the polity with most of the nearest worlds, if at least half of those have one.

    `near` is in order of distance. One world alone gives its polity no empty hex.
    """
    if len(near) < 2:
        return None
    nearest = [each for each in near if hexes.distance(each, position) == hexes.distance(near[0], position)]
    votes = Counter(codes[each] for each in nearest if each in codes)
    return min(votes, key=lambda each: (-votes[each], each)) if 2 * votes.total() >= len(nearest) else None

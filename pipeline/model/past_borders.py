"""The territory of polities in the past. History moves only worlds, and the empty hexes go with them."""

from collections import Counter
from collections.abc import Iterable

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Chart
from pipeline.model.system import is_aligned

REACH = 2  # how far from an empty hex lie the worlds that decide it


def holders_then(chart: Chart, positions: Iterable[Position], years_ago: int) -> dict[Position, str]:
    """Return the code of the polity that held each of these hexes, for those that one did.

    An empty hex is as it is today if all the worlds near it are, and else goes with most of the nearest.
    The chart must have its history. Within `REACH` of its edge, the worlds outside are not counted.
    """
    assert chart.history
    worlds = {each.position for each in chart.history.worlds if not each.hidden}
    then, now = (
        {at: code for at, code in chart.history.allegiances(date).items() if is_aligned(code)}
        for date in (years_ago, 0)
    )
    today = {at: polity.code for polity in chart.polities for at in polity.public_part().hexes}
    founded = {each.code: each.founded for each in chart.history.polities if not each.hidden}
    holders = {}
    for position in positions:
        near = [each for each in hexes.within(position, REACH) if each in worlds]
        code = today.get(position)
        if position in worlds:
            code = code if then.get(position) == now.get(position) else then.get(position)
        elif any(then.get(each) != now.get(each) for each in near):
            nearest = [
                each for each in near if hexes.distance(each, position) == hexes.distance(near[0], position)
            ]
            votes = Counter(then[each] for each in nearest if each in then)
            leader = min(votes, key=lambda each: (-votes[each], each), default=None)
            code = (
                leader
                if leader and 2 * votes.total() >= len(nearest) + (len(nearest) == len(near) == 1) * 2
                else None
            )
        elif code and (date := founded.get(code)) is not None and date < years_ago:
            code = None
        if code:
            holders[position] = code
    return holders

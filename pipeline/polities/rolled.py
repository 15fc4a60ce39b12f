"""Which polity holds each hex of the sky.

The grid is cut into square cells, each with at most one capital. A capital's rule spreads along jump-2
links until its reach is spent, and a world goes to the capital with the most reach to spare. So a hex
depends only on the cells within the longest reach, and a polity's worlds are always connected.
"""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

from pipeline import hexes
from pipeline.bundled import bundled
from pipeline.hexes import Position
from pipeline.memo import Memo
from pipeline.model.chart import Polity
from pipeline.sky.names.naming import POLITY_CODES
from pipeline.sky.noise import PEAK, Noise
from pipeline.sky.sky import Sky
from pipeline.sky.tech import mneme_tech

Cell = tuple[int, int]

_DATA = bundled("pipeline.polities", "levels.toml")
_SAFE_CODES: dict[str, str] = bundled("pipeline.polities", "safe_codes.toml")
_JUMP = 2
_PARSEC = 4  # reach is spent in quarter parsecs
_HEAVIEST_TOLL = 3  # for entering a world: a smooth field, which keeps a polity from being a hexagon
_FRINGE = 2  # how far from its worlds a polity may hold empty hexes
# Codes repeat after this many cells, which is farther than two polities can be and share a sector.
CODE_PERIOD = 14
_EXAMPLE_CODE = "Lc"  # left free for the manual's Lantern Compact, which referees copy


class Level(NamedTuple):
    cell: int
    inset: int
    buffer: int
    ports: str
    population: int
    tech: int


class Capital(NamedTuple):
    cell: Cell
    position: Position
    reach: int


def cell_at(position: Position, level: str) -> Cell:
    """Return the cell of a hex at a level of politics. At a level without polities, each hex is its own."""
    size = _DATA["levels"].get(level, {}).get("cell", 1)
    return position[0] // size, position[1] // size


class RolledPolities:
    def __init__(self, sky: Sky) -> None:
        self._sky = sky
        settings = sky.rules.settings
        self._level = level = Level(**_DATA["levels"][settings.politics.level])
        if settings.tech.mode in ("standard", "varied"):
            # A low standard level must not leave the sky without states.
            standard = int(mneme_tech(settings.tech.mneme_level, settings.tech.mode).cepheus)
            self._level = level._replace(tech=min(level.tech, standard))
        self._table = sky.rules.tables["polity_reach"]
        self._tolls = Noise(sky.box, "polity tolls", 5)
        shuffle = sky.box.dice("polity codes", (0, 0))
        self._initials = sorted(
            set(POLITY_CODES) - {_EXAMPLE_CODE}, key=lambda code: shuffle.number(code, 2**64)
        )
        replacements = _SAFE_CODES if settings.politics.safe_codes else {}
        self._codes = [replacements.get(initials, initials) for initials in self._initials]
        self._reaches = Memo(self._reach)
        self._capitals = Memo(self._capital)
        self._spares = Memo(self._spread)
        self._rivals = Memo(self._rivals_over)
        self._entry_tolls = Memo(self._toll)
        self._links = Memo(self._links_from)
        self._claims = Memo(self._claim)
        self._fringes = Memo(self._fringe)
        self._polities = Memo(self._polity)

    def holder(self, position: Position) -> Polity | None:
        """Return the polity that holds a hex, empty or not. It comes without its `hexes`."""
        capital = self._fringes[position]
        if not self._sky.occupied[position]:
            # An empty hex goes with most of its neighbours, which fills notches and trims spurs.
            around = [self._fringes[beside] for beside in hexes.neighbours(position)]
            for leader in around[:3]:
                if around.count(leader) >= (4 if leader else 5):
                    capital = leader
        return self._polities[capital] if capital else None

    def with_code(self, code: str, near: Position) -> list[Polity]:
        """Return the polities of this code in the nearest repeats of the pattern of codes, nearest first."""
        if code not in self._codes[: CODE_PERIOD**2]:
            return []
        row, column = divmod(self._codes.index(code), CODE_PERIOD)
        across, down = (along // self._level.cell // CODE_PERIOD for along in near)
        cells = [
            ((across + dx) * CODE_PERIOD + column, (down + dy) * CODE_PERIOD + row)
            for dx in (-1, 0, 1)
            for dy in (-1, 0, 1)
        ]
        seats = [capital for cell in cells if (capital := self._capitals[cell])]
        seats.sort(key=lambda capital: hexes.distance(near, capital.position))
        return [self._polities[seat] for seat in seats if self._fringes[seat.position] == seat]

    def seated_at(self, position: Position) -> Polity | None:
        """Return the polity whose capital the hex was chosen to be, if any."""
        capital = self._capital_near(position)
        return self._polities[capital] if capital and capital.position == position else None

    def reach_from(self, seat: Position) -> list[Position]:
        """Return the worlds that a capital's rule reaches, whether or not it holds them."""
        capital = self._capital_near(seat)
        return [each for each, spare in self._spares[capital].items() if spare >= 0] if capital else []

    def _capital_near(self, position: Position) -> Capital | None:
        return self._capitals[position[0] // self._level.cell, position[1] // self._level.cell]

    def _reach(self, cell: Cell) -> int:
        return int(self._sky.box.dice("polity", cell).consult(self._table))

    def _capital(self, cell: Cell) -> Capital | None:
        if not (reach := self._reaches[cell]):
            return None
        sky, level = self._sky, self._level
        inner = range(level.inset, level.cell - level.inset)
        candidates = []
        for position in (
            (cell[0] * level.cell + dx, cell[1] * level.cell + dy) for dx in inner for dy in inner
        ):
            if not sky.occupied[position]:
                continue
            world = sky.main_worlds[position].profile
            fit = (
                world.port in level.ports
                and world.population >= level.population
                and world.tech >= level.tech
            )
            if fit and sky.zones[position] != "red" and self._has_neighbour(position):
                candidates.append((world.population + world.tech - "ABCDEX".index(world.port), position))
        return Capital(cell, max(candidates)[1], reach) if candidates else None

    def _has_neighbour(self, position: Position) -> bool:
        return any(self._sky.occupied[beside] for beside in hexes.within(position, _JUMP)[1:])

    def _toll(self, position: Position) -> int | None:
        if not self._sky.occupied[position]:
            return None
        return (self._tolls.height(position) - 1) * (_HEAVIEST_TOLL + 1) // PEAK

    def _links_from(self, position: Position) -> list[tuple[Position, int]]:
        """Return each world within a jump, and the reach that it costs."""
        (x, y), tolls = position, self._entry_tolls
        return [
            (beside, parsecs * _PARSEC + toll)
            for dx, dy, parsecs in hexes.steps(x & 1, _JUMP)
            if (toll := tolls[beside := (x + dx, y + dy)]) is not None
        ]

    def _spread(self, capital: Capital) -> dict[Position, int]:
        """The reach left at each world. It runs a little below 0, where it only contests others' claims."""
        whole, spent = capital.reach * _PARSEC, -self._level.buffer - 1
        spares = {capital.position: whole}
        waiting = defaultdict(list, {whole: [capital.position]})
        for spare in range(whole, spent + _PARSEC, -1):
            for position in waiting[spare]:
                if spares[position] == spare:
                    for beside, cost in self._links[position]:
                        if (left := spare - cost) > spares.get(beside, spent):
                            spares[beside] = left
                            waiting[left].append(beside)
        return spares

    def _rivals_over(self, cell: Cell) -> list[tuple[Capital, dict[Position, int]]]:
        """Return the capitals that could reach into a cell, each with its spare reach."""
        size, inset = self._level.cell, self._level.inset
        contested = self._level.buffer // _PARSEC
        span = (max(self._table.rows.values()) + contested) // size + 1
        rivals = []
        for other in product(
            range(cell[0] - span, cell[0] + span + 1), range(cell[1] - span, cell[1] + span + 1)
        ):
            farthest = self._reaches[other] + contested
            # The first test spares the rolling of a cell's worlds, and the second a capital's spread.
            cells_between = (abs(there - here) - 1 for there, here in zip(other, cell, strict=True))
            if _fewest_parsecs(*(count * size + inset + 1 for count in cells_between)) > farthest:
                continue
            if capital := self._capitals[other]:
                offsets = (along - here * size for along, here in zip(capital.position, cell, strict=True))
                if _fewest_parsecs(*(max(-offset, offset - size + 1) for offset in offsets)) <= farthest:
                    rivals.append((capital, self._spares[capital]))
        return rivals

    def _claim(self, position: Position) -> tuple[int, Capital] | None:
        """Return a world's capital and its spare reach. Where two claims are close, the world stays free."""
        size = self._level.cell
        rivals = self._rivals[position[0] // size, position[1] // size]
        claims = sorted([(spares[position], capital) for capital, spares in rivals if position in spares])
        if not claims or claims[-1][0] < 0:
            return None
        return None if len(claims) > 1 and claims[-1][0] - claims[-2][0] < self._level.buffer else claims[-1]

    def _fringe(self, position: Position) -> Capital | None:
        """Return a world's own capital; for an empty hex, the strongest claim on the worlds around it."""
        occupied = self._sky.occupied
        if occupied[position]:
            return claim[1] if (claim := self._claims[position]) else None
        for radius in range(1, _FRINGE + 1):
            if worlds := [each for each in hexes.within(position, radius) if occupied[each]]:
                claims = [claim for each in worlds if (claim := self._claims[each])]
                # Away from any world, only space that is well inside a polity belongs to it.
                if 2 * len(claims) < len(worlds) or (radius == _FRINGE and max(claims)[0] < 2 * _PARSEC):
                    return None
                return max(claims)[1]
        return None

    def _polity(self, capital: Capital) -> Polity:
        column, row = capital.cell
        slot = column % CODE_PERIOD + row % CODE_PERIOD * CODE_PERIOD
        government = self._sky.main_worlds[capital.position].profile.government
        name, form = self._sky.names.polity(capital.position, self._initials[slot], government)
        colours = _DATA["colours"]
        return Polity(
            self._codes[slot], name, capital.position, form, colours[(column + 5 * row) % len(colours)]
        )


def _fewest_parsecs(columns: int, rows: int) -> int:
    """Return the least distance between hexes so far apart. A step sideways gains half a row."""
    return max(columns, rows + max(columns, 0) // 2)

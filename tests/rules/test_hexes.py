import networkx as nx
import pytest

from pipeline import hexes
from pipeline.errors import InputError


def test_even_columns_sit_lower():
    def around(label):
        return [hexes.label(position) for position in hexes.neighbours(hexes.parse_position(label))]

    assert around("0505") == ["0405", "0404", "0504", "0604", "0605", "0506"]
    assert around("0605") == ["0506", "0505", "0604", "0705", "0706", "0606"]


@pytest.mark.parametrize("start", [(0, 0), (-1, -1), (3, -2)])
def test_distance_is_the_number_of_steps(start):
    grid = nx.Graph(
        ((x, y), beside)
        for x in range(-15, 15)
        for y in range(-15, 15)
        for beside in hexes.neighbours((x, y))
    )
    steps = nx.single_source_shortest_path_length(grid, start, cutoff=8)
    assert {position: hexes.distance(start, position) for position in hexes.within(start, 8)} == steps


@pytest.mark.parametrize(
    ("address", "position", "letter"),
    [("0,0:0101", (0, 0), "A"), ("-1,-1:3240", (-1, -1), "P"), ("2,0:1711", (80, 10), "G")],
)
def test_addresses(address, position, letter):
    assert (hexes.parse_position(address), hexes.address(position), hexes.letter_of(position)) == (
        position,
        address,
        letter,
    )


@pytest.mark.parametrize("text", ["3301", "0141", "0001", "101", "1,0", "99999,0:0101", "٠١٠١"])
def test_bad_addresses_are_refused(text):
    with pytest.raises(InputError):
        hexes.parse_position(text)

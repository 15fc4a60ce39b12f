from xml.etree import ElementTree

import pytest

from exporters.maps.elements import document, group, number, text
from exporters.maps.geometry import Box


@pytest.mark.parametrize("words", ["<g />", '"><script>&amp;', "Łódź\t'\n]]>"])
def test_text_stays_text_wherever_it_stands(words):
    label = text(words, 0, 0, data_polity=words)
    layers = [group([]), label, group([group([label], data_polity=words)], data_polity=words)]
    root = ElementTree.fromstring(document(words, Box(0, 0, 9, 9), [group([label])], layers))
    tags = [each.tag.partition("}")[2] for each in root.iter()]
    assert tags == ["svg", "title", "defs", "g", "text", "g", "text", "g", "g", "text"]
    assert [each.text for each in root.iter() if each.text] == [words] * 4
    assert [each.get("data-polity") for each in root.iterfind(".//*[@data-polity]")] == [words] * 5


def test_numbers_are_short_and_zero_has_no_sign():
    assert list(map(number, (-0.04, 10, 9.96, -1.26))) == ["0", "10", "10", "-1.3"]

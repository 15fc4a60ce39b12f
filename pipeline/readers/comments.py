"""What the comment lines of a sector file say about the sector."""

import re
from dataclasses import dataclass, field

from pipeline import limits
from pipeline.hexes import SectorAt
from pipeline.model.chart import Attributes, Border, Label, Route
from pipeline.model.notation import BANNER, NON_ALIGNED_COMMENT, one_line
from pipeline.model.system import is_aligned

_POSITION = re.compile(r"([-+]?[0-9]{1,4}), ?([-+]?[0-9]{1,4})")
_SUBSECTOR = re.compile(r"Subsector ([A-P]): ?(.*)")
_ALLEGIANCE = re.compile(r'Alleg: (?:[0-9]{2}: (?=[^"]))?([^"]+): "(.*)"')
_TITLED = re.compile("(Name|Abbreviation): (.+)")


@dataclass
class SectorFacts:
    """All but the worlds, gathered from the comments and then from the metadata file, which wins."""

    name: str | None = None
    at: SectorAt = (0, 0)
    abbreviation: str | None = None
    subsectors: dict[str, str] = field(default_factory=dict)
    allegiances: dict[str, str] = field(default_factory=dict)
    colours: dict[str, str] = field(default_factory=dict)  # by allegiance
    borders: list[Border] = field(default_factory=list)
    routes: list[Route] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    attributes: dict[str, Attributes] = field(default_factory=dict)
    elements: list[str] = field(default_factory=list)


def read_comments(lines: list[str]) -> SectorFacts:
    """The name is the comment before the position, whose y runs the other way. The rest are kept."""
    facts = SectorFacts()
    comments = [text for line in lines if (text := one_line(line))]
    if tuple(comments[: len(BANNER)]) == BANNER:
        del comments[: len(BANNER)]
    # A sector may be named like a position, and then the second of the two is the position.
    positions = [_POSITION.fullmatch(text) for text in comments] + [None]
    for index, position in enumerate(positions):
        if position and not positions[index + 1]:
            facts.at = int(position[1]), -int(position[2])
            del comments[index]
            if index and len(comments[index - 1]) <= limits.NAME_LENGTH:
                facts.name = comments.pop(index - 1)
            break
    facts.comments = [text for text in comments if not _absorbed(text, facts)]
    return facts


def _absorbed(comment: str, facts: SectorFacts) -> bool:
    if len(comment) > limits.NAME_LENGTH * 2:
        return False
    if (match := _SUBSECTOR.fullmatch(comment)) and len(match[2]) <= limits.NAME_LENGTH:
        if match[2] in ("", f"Subsector {match[1]}"):
            return True
        return facts.subsectors.setdefault(match[1], match[2]) == match[2]
    if (match := _ALLEGIANCE.fullmatch(comment)) and is_aligned(match[1]) and _are_names(*match.groups()):
        return facts.allegiances.setdefault(match[1], match[2]) == match[2]
    if (match := _TITLED.fullmatch(comment)) and _are_names(match[2]):
        if match[1] == "Name":
            facts.name = facts.name or match[2]
            return facts.name == match[2]
        facts.abbreviation = match[2]
    return comment == NON_ALIGNED_COMMENT


def _are_names(*texts: str) -> bool:
    return all(0 < len(text) <= limits.NAME_LENGTH and text == text.strip() for text in texts)

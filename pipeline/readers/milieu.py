"""A milieu's index, in the user's copy of TravellerMap's data: which sectors there are, and their files."""

from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from msgspec import Struct

from pipeline import limits
from pipeline.errors import InputError
from pipeline.hexes import SectorAt
from pipeline.model.notation import one_line
from pipeline.readers.comments import SectorFacts
from pipeline.readers.metadata_xml import parse_xml, read_metadata, whole_number
from pipeline.readers.report import BadLine, Report, quoted
from pipeline.text import read_text

_PEEKED_BYTES = 2**16  # an index may open with a long comment
_OF_THE_INDEX = ("X", "Y", "Name", "MetadataFile")


class ListedSector(Struct, frozen=True):
    """One sector of an index."""

    at: SectorAt
    names: tuple[str, ...]  # the first is the usual one
    abbreviation: str | None
    data: Path | None  # many sectors have a name and no worlds
    metadata: Path | None
    index: Path
    line: int
    inline: str  # the metadata that the index itself holds, as XML


def find_index(path: Path) -> Path:
    """Return `path` if it is a file, or else the one index in that folder. Raises InputError."""
    if not path.is_dir():
        return path
    found = [each for each in sorted(path.glob("*.[xX][mM][lL]")) if is_index(each)]
    if len(found) == 1:
        return found[0]
    if found:
        raise InputError(
            f"{path}: has several indexes, so name one: {', '.join(each.name for each in found)}."
        )
    raise InputError(
        f"{path}: has no index of sectors. Give a milieu's folder, such as res/Sectors/M1105 in a copy of "
        "TravellerMap's data, or the XML file there that starts with <Sectors>."
    )


def is_index(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return b"<Sectors" in file.read(_PEEKED_BYTES).replace(b"\0", b"")  # UTF-16 too
    except OSError:
        return False


def read_index(path: Path) -> list[ListedSector]:
    """Return the sectors of an index, in its order. Raises InputError."""
    report = Report(path)
    root, lines = parse_xml(read_text(path), report)
    if root.tag != "Sectors":
        raise report.error(lines[root], f"a milieu's index starts with <Sectors>, not {quoted(root.tag)}")
    listed = []
    for element in root.findall("Sector"):
        try:
            listed.append(_listed(element, path, lines[element]))
        except BadLine as cause:
            raise report.error(lines[element], str(cause)) from None
    return listed


def _listed(element: Element, index: Path, line: int) -> ListedSector:
    x, y = (whole_number(one_line(element.findtext(tag, "")), tag) for tag in "XY")
    names = [one_line(each.text or "")[: limits.NAME_LENGTH] for each in element.findall("Name")]
    data, metadata = (_file(element.findtext(tag, ""), index) for tag in ("DataFile", "MetadataFile"))
    inline = Element("Sector")
    inline.extend([child for child in element if child.tag not in _OF_THE_INDEX])
    return ListedSector(
        at=(x, y),
        names=tuple(filter(None, names)),
        abbreviation=element.get("Abbreviation"),
        data=data,
        metadata=metadata,
        index=index,
        line=line,
        inline=tostring(inline, encoding="unicode"),
    )


def _file(written: str, index: Path) -> Path | None:
    """Return the file that an index names. The data is kept on Windows, so letter case may differ."""
    parts = [part for part in written.strip().replace("\\", "/").split("/") if part not in ("", ".")]
    if ".." in parts or ":" in written:
        raise BadLine(f"the file {quoted(written)} lies outside the index's folder")
    path = index.parent
    for part in parts:
        others = sorted(path.iterdir()) if path.is_dir() and not (path / part).exists() else []
        path = next((each for each in others if each.name.lower() == part.lower()), path / part)
    return path if parts else None


def read_listed_metadata(listed: ListedSector, facts: SectorFacts) -> list[Report]:
    """Add what a sector's metadata file and its index say to `facts`, and return a report on each."""
    facts.name = listed.names[0] if listed.names else facts.name
    facts.abbreviation = listed.abbreviation or facts.abbreviation
    facts.at = listed.at
    reports = []
    if listed.metadata:
        reports.append(Report(listed.metadata))
        read_metadata(read_text(listed.metadata), facts, reports[-1])
    reports.append(Report(listed.index))
    # The line feeds put messages near the right line of the index.
    read_metadata("\n" * (listed.line - 1) + listed.inline, facts, reports[-1])
    return reports

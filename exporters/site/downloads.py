"""The files of the other formats, for the atlas to link to. Each is a description, and its links by label."""

from pathlib import PurePosixPath
from urllib.parse import quote

from exporters.formats import listing_of
from exporters.options import Options
from pipeline import hexes
from pipeline.model.chart import Region, Sector

Downloads = list[tuple[str, dict[str, str]]]


def downloads(chart: Sector | Region, options: Options) -> Downloads:
    """Return the files of this run's formats for a sector or for the root."""
    folder = f"{chart.slug}/" if isinstance(chart, Sector) else ""
    return [
        (words, {_label(path): quote(folder + path) for path in paths})
        for name in options.formats
        for words, paths in listing_of(name, chart).items()
        if paths
    ]


def _label(path: str) -> str:
    """Return the words of a file's link: its path, or just the letter if it is a subsector's."""
    stem = PurePosixPath(path).stem
    return stem if stem in set(hexes.LETTERS) else path

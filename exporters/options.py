"""What an exporter is told besides the chart. The seed is not here, so none can leak it."""

from collections.abc import Iterator

from msgspec import Struct

# Paths use forward slashes, and are relative to the sector's folder or, for a region's files, the root.
Files = Iterator[tuple[str, bytes]]
Listing = dict[str, list[str]]  # the paths that the atlas links to, under what it calls them


class Options(Struct, frozen=True, kw_only=True):
    theme: str = "poster"
    view: str = "worlds"  # or stars or globes
    jump_links: bool = False  # draw the jump graph as a layer
    paper: str = "a4"  # or letter
    dpi: int = 150
    edition: str = "referee"  # or player
    formats: tuple[str, ...] = ()  # all that this run builds, for the atlas to link to

    @property
    def has_places(self) -> bool:
        """Whether the run builds a format that gives the atlas each planet, belt and moon."""
        return "places" in self.formats or "surfaces" in self.formats

    @property
    def has_history(self) -> bool:
        return "history" in self.formats

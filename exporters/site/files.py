"""The `html` format.

A sector's files go in `<sector>/atlas/`, and know nothing of other sectors. The root joins them.
"""

from exporters.site.region_pages import region_files
from exporters.site.sector_pages import draw_ahead, sector_files

__all__ = ["draw_ahead", "region_files", "sector_files"]

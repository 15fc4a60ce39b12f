"""The `systems` format."""

from exporters.diagram.drawing import sector_diagrams, system_svg
from exporters.options import Files, Options
from pipeline.model.chart import Sector
from pipeline.model.system import System


def sector_files(sector: Sector, options: Options) -> Files:
    diagrams = sector_diagrams(sector, options.theme)
    for system in sector.systems:
        yield f"systems/{system.hex}.svg", diagrams[system.place]


def draw_ahead(system: System, options: Options) -> None:
    system_svg(system, options.theme)

"""The `systems` format."""

from exporters.diagram.drawing import system_svg
from exporters.options import Files, Options
from pipeline.model.chart import Sector
from pipeline.model.system import System


def sector_files(sector: Sector, options: Options) -> Files:
    for system in sector.systems:
        yield f"systems/{system.hex}.svg", system_svg(system, options.theme)


def draw_ahead(system: System, options: Options) -> None:
    system_svg(system, options.theme)

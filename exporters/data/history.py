"""history.json: a sector's powers and its past."""

from exporters.data.json_lines import json_by_lines
from exporters.options import Files, Listing, Options
from pipeline.model.chart import Sector
from pipeline.model.history import History
from pipeline.model.history_json import file_name, history_record


def sector_files(sector: Sector, options: Options) -> Files:
    """Yield the JSON, with a line for each world, polity and event."""
    record = history_record(sector.history or History())
    yield file_name(sector.slug), json_by_lines(record, record)


def sector_listing(sector: Sector) -> Listing:
    return {"Powers and history, as JSON": [file_name(sector.slug)]}

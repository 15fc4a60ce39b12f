"""The sector's JSON, and the findings for the whole region."""

import msgspec
import orjson

from exporters.data.json_lines import json_by_lines
from exporters.options import Files, Listing, Options
from pipeline.model.chart import Region, Sector
from pipeline.model.sector_json import LISTS, sector_record

_FILE = "{}.json"
FINDINGS_FILE = "findings.json"


def sector_files(sector: Sector, options: Options) -> Files:
    yield _FILE.format(sector.slug), json_by_lines(sector_record(sector), LISTS)


def sector_listing(sector: Sector) -> Listing:
    return {"Every fact, as JSON": [_FILE.format(sector.slug)]}


def region_files(region: Region, options: Options) -> Files:
    from exporters.findings import findings

    layout = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    yield FINDINGS_FILE, orjson.dumps(msgspec.to_builtins(findings(region)), option=layout)


def region_listing(region: Region) -> Listing:
    return {"Findings, as JSON": [FINDINGS_FILE]}

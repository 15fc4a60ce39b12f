"""The sector's JSON, and the findings for the whole region."""

import msgspec
import orjson

from exporters.options import Files, Listing, Options
from pipeline.model.chart import Region, Sector
from pipeline.model.sector_json import LISTS, sector_record

_FILE = "{}.json"
_FINDINGS = "findings.json"


def sector_files(sector: Sector, options: Options) -> Files:
    """Yield the JSON, with a line for each item of a list, so that a change to one is one line in git."""
    members = []
    for key, value in sector_record(sector).items():
        if key in LISTS and value:
            text = b"[\n    %b\n  ]" % b",\n    ".join(map(_compact, value))
        else:
            text = _compact(value)
        members.append(b"  %b: %b" % (_compact(key), text))
    yield _FILE.format(sector.slug), b"{\n%b\n}\n" % b",\n".join(members)


def sector_listing(sector: Sector) -> Listing:
    return {"Every fact, as JSON": [_FILE.format(sector.slug)]}


def region_files(region: Region, options: Options) -> Files:
    from exporters.findings import findings

    layout = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    yield _FINDINGS, orjson.dumps(msgspec.to_builtins(findings(region)), option=layout)


def region_listing(region: Region) -> Listing:
    return {"Findings, as JSON": [_FINDINGS]}


def _compact(value: object) -> bytes:
    return orjson.dumps(value, default=msgspec.structs.asdict)

"""The sector's JSON, and the findings for the whole region."""

import msgspec
import orjson

from exporters.options import Files, Listing, Options
from pipeline.model.chart import Region, Sector
from pipeline.model.sector_json import LISTS, sector_record

_FILE = "{}.json"
_FINDINGS = "findings.json"


def sector_files(sector: Sector, options: Options) -> Files:
    """Each system, polity and route has a line of its own, so that a change to one is one line in git."""
    parts: list[bytes | memoryview] = []
    for key, value in sector_record(sector).items():
        parts.append(b'%b\n  "%b": ' % (b"," if parts else b"{", key.encode()))
        text = orjson.dumps(value, default=msgspec.structs.asdict)
        if key in LISTS and value:
            # One call for the list is much the quickest. Only an item starts with its first key, and a
            # string cannot imitate that, since its quotes are escaped.
            start = b'{"%b":' % next(iter(value[0])).encode()
            lines = text.replace(b"," + start, b",\n    " + start)
            parts += [b"[\n    ", memoryview(lines)[1:-1], b"\n  ]"]
        else:
            parts.append(text)
    yield _FILE.format(sector.slug), b"".join([*parts, b"\n}\n"])


def sector_listing(sector: Sector) -> Listing:
    return {"Every fact, as JSON": [_FILE.format(sector.slug)]}


def region_files(region: Region, options: Options) -> Files:
    from exporters.findings import findings

    layout = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    yield _FINDINGS, orjson.dumps(msgspec.to_builtins(findings(region)), option=layout)


def region_listing(region: Region) -> Listing:
    return {"Findings, as JSON": [_FINDINGS]}

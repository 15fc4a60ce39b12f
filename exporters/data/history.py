"""history.json: a sector's powers and its past."""

import orjson

from exporters.options import Files, Listing, Options
from pipeline.model.chart import Sector
from pipeline.model.history import History
from pipeline.model.history_json import FILE_NAME, history_record


def sector_files(sector: Sector, options: Options) -> Files:
    """Yield the JSON, with a line for each world, polity and event, so that git shows a change as one."""
    members = []
    for key, value in history_record(sector.history or History()).items():
        text = orjson.dumps(value)
        if value and isinstance(value, dict):
            lines = (b"%b: %b" % (orjson.dumps(name), orjson.dumps(each)) for name, each in value.items())
            text = b"{\n    %b\n  }" % b",\n    ".join(lines)
        elif value and isinstance(value, list):
            text = b"[\n    %b\n  ]" % b",\n    ".join(map(orjson.dumps, value))
        members.append(b"  %b: %b" % (orjson.dumps(key), text))
    yield FILE_NAME, b"{\n%b\n}\n" % b",\n".join(members)


def sector_listing(sector: Sector) -> Listing:
    return {"Powers and history, as JSON": [FILE_NAME]}

"""Histories as a referee's files have them."""

import json

import msgspec

from pipeline.model.history_json import history_record
from pipeline.model.sector_json import sector_record
from tests.referee import cartographer

NEEDS = ("details", "history")


def as_stored(sector):
    """Return a charted sector's history.json and its own JSON, parsed."""
    records = history_record(sector.history), sector_record(sector)
    return tuple(json.loads(msgspec.json.encode(each)) for each in records)


def told(text="", letters="F", at=(0, 0), **options):
    return as_stored(cartographer(text, **options).sector(at, letters, NEEDS))


def events_at(history, address, kind=None):
    return [
        each for each in history["events"] if each["worlds"][:1] == [address] and kind in (None, each["kind"])
    ]

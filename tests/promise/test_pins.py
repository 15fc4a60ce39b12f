"""The pins notice every change to what was released, and no addition."""

import json
from copy import deepcopy
from functools import reduce
from pathlib import Path
from typing import Annotated

import pytest
import typer

from tests.promise.facts import column_digests, facts_in
from tests.promise.interface import (
    STORED_SECTOR,
    attribute_statements,
    command_statements,
    function_statements,
)
from tests.promise.pins import FIRST_RELEASE, HERE, Correction, complaints, differences, read_pin, write_pin
from tests.promise.tables import bundled_documents, observe_tables, rows_in

ROWS = read_pin(HERE / "pins" / FIRST_RELEASE / "tables.json")["digests"]


def changed_rows(documents, pinned=ROWS):
    return set(differences({"digests": pinned}, {"digests": observe_tables(pinned, documents)}))


def at_steps(document, steps):
    return reduce(lambda value, step: value[int(step) if isinstance(value, list) else step], steps, document)


def altered(value):
    """Return copies of a row's value, each with one line or one item changed."""
    if isinstance(value, str):
        lines = value.split("\n")
        return [
            "\n".join([*lines[:at], f"{line}s", *lines[at + 1 :]]) for at, line in enumerate(lines) if line
        ]
    if isinstance(value, list):
        return [[*value[:at], new, *value[at + 1 :]] for at, old in enumerate(value) for new in altered(old)]
    return [value + 1]


def test_rewording_any_phrase_or_changing_any_row_fails_its_pin():
    tried = set()
    for file, document in bundled_documents().items():
        held = rows_in(document)
        for path, pinned in ROWS.items():
            _, *steps = path.split("/")
            if held.get("/".join(steps)) != pinned or steps[-1] in ("(order)", "(count)"):
                continue
            table = at_steps(document, steps[:-1])
            old = table[steps[-1]]
            for table[steps[-1]] in altered(old):
                assert changed_rows({file: {steps[0]: document[steps[0]]}}, {path: pinned}) == {path}
            table[steps[-1]] = old
            tried.add(path)
    assert len(tried) > 1000


def file_with(documents, table):
    return next(document for document in documents.values() if isinstance(document.get(table), dict))


def test_a_new_group_of_phrases_fails_since_it_shifts_the_others():
    documents = bundled_documents()
    released = next(each for each in documents.values() if "There is no air" in str(each.get("air")))
    released["air"]["atm 1; size 1"] = "One more.\n"
    assert changed_rows(documents) == {"air.toml/air/(order)"}


def test_new_tables_files_of_claims_and_moved_files_are_free():
    documents = {Path(f"moved/{at}.toml"): each for at, each in enumerate(bundled_documents().values())}
    file_with(documents, "always")["always"]["tides"] = {"dice": "1D6", "rows": {"1-6": "high"}}
    documents[Path("claims/ground.toml")] = {"ground": {"shape belt": ["no-planet"]}}
    assert changed_rows(documents) == set()


def pin_of(sector):
    facts = facts_in(sector)
    return {"values": {path: value for path, _, value in facts}, "digests": column_digests(facts)}


@pytest.fixture
def sector():
    return json.loads(STORED_SECTOR.read_bytes())


def test_a_new_field_in_every_record_is_free(sector):
    grown = json.loads(json.dumps(sector), object_hook=lambda record: {"id": 1, "name": "New"} | record)
    grown |= {key: sector[key] for key in ("subsectors", "neighbours")}  # tables of addresses, not records
    assert differences(pin_of(sector), pin_of(grown)) == {}


def test_a_changed_fact_is_named_by_its_world_and_its_kind(sector):
    changed = deepcopy(sector)
    next(each for each in changed["systems"] if each["hex"] == "0304")["stars"][1]["orbit"]["au"] = 33.0
    assert differences(pin_of(sector), pin_of(changed)) == {
        "systems/0304/stars/B/orbit/au": "was 32.0, is 33.0",
        "systems/*/stars/*/orbit/au": "changed",
    }


def test_a_lost_field_and_a_new_item_fail(sector):
    changed = deepcopy(sector)
    del changed["jump"]
    changed["labels"].append({"hex": "0101", "text": "New"})
    assert {"jump", "labels"} <= differences(pin_of(sector), pin_of(changed)).keys()


def test_a_correction_excuses_only_what_it_names_and_must_excuse_something():
    changed = {
        "systems/0304/owner": "changed",
        "systems/0304/owner_name": "changed",
        "routes/0/tons": "changed",
    }
    corrections = [Correction("case", path, "Wrong.") for path in ("systems/*/owner", "routes", "trade")]
    assert complaints(changed, corrections) == [
        "systems/0304/owner_name changed",
        "the correction of trade excuses nothing: remove it",
    ]


def test_a_pin_reads_back_whole_and_is_never_replaced(sector, tmp_path):
    write_pin(tmp_path / "pin.json", pin_of(sector))
    with pytest.raises(FileExistsError):
        write_pin(tmp_path / "pin.json", {})
    assert read_pin(tmp_path / "pin.json") == pin_of(sector)


def is_kept(old, new):
    return not differences({"statements": old}, {"statements": new})


def command(function):
    app = typer.Typer(add_completion=False)
    app.command()(function)
    return command_statements(typer.main.get_command(app), "show")


Jump = Annotated[int, typer.Option(min=1, max=6)]


def test_a_command_may_only_gain_or_loosen():
    def released(world: str, jump: Jump = 2, full: bool = False): ...
    def gained(world: str, week: int = 1, jump: Jump = 2, full: bool = False): ...
    def optional(world: Annotated[str, typer.Argument()] = "", jump: int = 2, full: bool = False): ...
    def lost(world: str, jump: Jump = 2): ...
    def no_flag(world: str, jump: Jump = 2, full: str = ""): ...
    def other_default(world: str, jump: Jump = 1, full: bool = False): ...
    def narrowed(world: str, jump: Annotated[int, typer.Option(min=1, max=5)] = 2, full: bool = False): ...
    def needs_argument(world: str, body: str, jump: Jump = 2, full: bool = False): ...
    def needs_option(world: str, out: Annotated[str, typer.Option()], jump: Jump = 2, full: bool = False): ...

    later = gained, optional, lost, no_flag, other_default, narrowed, needs_argument, needs_option
    assert [each for each in later if is_kept(command(released), command(each))] == [gained, optional]


@pytest.mark.parametrize(
    ("later", "kept"),
    [
        (lambda path, skip=False, columns=None: None, True),
        (lambda path=None, skip=False: None, True),
        (lambda path: None, False),
        (lambda file, skip=False: None, False),
        (lambda path, skip=True: None, False),
        (lambda path, columns=None, skip=False: None, False),
        (lambda path, *, skip=False: None, False),
        (lambda path, skip=False, *, columns: None, False),
    ],
)
def test_a_function_may_only_gain_or_loosen(later, kept):
    released = function_statements(lambda path, skip=False: None)
    assert is_kept({"read": released}, {"read": function_statements(later)}) == kept


def test_an_object_may_gain_an_attribute_but_not_lose_one():
    def moon(**attributes):
        return attribute_statements([type("Moon", (), attributes)()], "moon")

    assert is_kept(moon(orbit_km=1), moon(orbit_km=1, name="New"))
    assert not is_kept(moon(orbit_km=1), moon(orbit=1))

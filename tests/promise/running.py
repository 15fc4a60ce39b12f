"""Running the cases in cases/ through the commands and the API alone, so that any release can run them."""

import json
import shlex
import shutil
import tomllib
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.promise.facts import column_digests, facts_in, is_under
from tests.promise.pins import HERE

CASES = {
    name: case
    for file in sorted(HERE.glob("cases/*.toml"))
    for name, case in tomllib.loads(file.read_text(encoding="utf-8")).items()
}
DEFAULT_STEPS = {"chart": "generate campaign.toml"}
# What lies inside these is digested even where `readable = true`, to keep the pins small.
BULKY = {"bodies", "travel", "stars", "zones_au", "tech", "routes", "trade"}


def run_case(name):
    """Run a case in an empty folder, and return its facts as `facts_in` does."""
    case = CASES[name]
    with TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(HERE / "version-1", "version-1")
        for file, text in {"campaign.toml": case.get("campaign", ""), **case.get("files", {})}.items():
            Path(file).write_text(text, encoding="utf-8")
        results = {label: _run_step(label, step) for label, step in case.get("steps", DEFAULT_STEPS).items()}
    facts = facts_in(results)
    if "only" in case:
        return [fact for fact in facts if any(is_under(fact[0], pattern) for pattern in case["only"])]
    return facts


def observe_case(name):
    """Return what a pin of the case holds: `values` by path, and `digests` by column."""
    readable = CASES[name].get("readable", False)
    values, rest = {}, []
    for path, column, value in run_case(name):
        if readable == "all" or (readable and _is_brief(column)):
            values[path] = value
        else:
            rest.append((path, column, value))
    return {"values": values, "digests": column_digests(rest)}


def _is_brief(column):
    return BULKY.isdisjoint(column.split("/"))


def _run_step(label, step):
    step = {"run": step} if isinstance(step, str) else step
    if "call" in step:
        return _call(step["call"], step["with"])
    words = shlex.split(step["run"])
    writes = words[0] in ("generate", "convert")
    if writes:
        words += ["--out", label] + ([] if "--format" in words else ["--format", "json"])
    printed = _command(words, step.get("exit", 0))
    if "--json" in words:
        return json.loads(printed)
    if not writes:
        return "ran"
    if "read" in step:
        return json.loads(Path(label, step["read"]).read_bytes())
    (file,) = [file for file in Path(label).glob("*/*.json") if file.stem == file.parent.name]
    return json.loads(file.read_bytes())


def _command(words, exit_code):
    # Imported late, here and below, since `pinning` first chooses which release to import.
    from typer.testing import CliRunner

    from sectorsmith.cli import app

    result = CliRunner().invoke(app, words, catch_exceptions=False)
    assert result.exit_code == exit_code, f"{shlex.join(words)}: exit {result.exit_code}\n{result.output}"
    return result.stdout


def _call(function, arguments):
    """Return what Python shows of a sector that its JSON spells differently, or lacks."""
    import sectorsmith

    sector = getattr(sectorsmith, function)(**arguments)
    graph = sector.graph()
    shown = {
        **_attributes(sector, "name at slug charted edition places far_names"),
        "by_place": {"keys": list(sector.by_place)},
        "capitals": [[at, polity.code] for at, polity in sector.capitals.items()],
        "subsector_name": sector.subsector_name("A"),
        "systems": [
            _attributes(system, "hex place address title owner profile belts gas_giants people")
            | {
                "designations": [system.designation(star) for star in system.stars],
                "polity": getattr(sector.polity_of(system), "code", None),
                "node": graph.nodes[system.address],
            }
            for system in sector.systems
        ],
        "polities": [_attributes(polity, "code capital hexes beyond") for polity in sector.polities],
        "route_ends": [[route.start, route.end] for route in sector.routes],
        "trade_ends": [[pair.start, pair.end] for pair in sector.trade],
        "label_places": [label.place for label in sector.labels],
        "edges": sorted([*sorted(ends), parsecs] for *ends, parsecs in graph.edges(data="parsecs")),
    }
    return json.loads(json.dumps(shown))


def _attributes(value, names):
    return {name: getattr(value, name) for name in names.split()}

"""Make pins from a commit, or print a case's facts. docs/promises.md has the steps."""

import argparse
import io
import json
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.promise.facts import is_under
from tests.promise.interface import observe_interface
from tests.promise.pins import HERE, pin_files, read_corrections, read_pin, write_pin
from tests.promise.running import CASES, observe_case, run_case
from tests.promise.tables import PACKAGES, bundled_documents, product_folder, rows_in


def _git(*words):
    return subprocess.run(["git", *words], cwd=HERE.parents[1], stdout=subprocess.PIPE, check=True).stdout


@contextmanager
def product_of(commit):
    """Import the product from a copy of the commit, and not from the working tree."""
    with TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(_git("archive", "--format=zip", commit, *PACKAGES))).extractall(folder)
        sys.path.insert(0, folder)
        if product_folder() != Path(folder):
            sys.exit(f"The product was imported from {product_folder()}, and not from {commit}.")
        yield


def observations(names):
    """Return what the imported product gives for each case, for `interface`, and for data files' paths."""
    found = {}
    for name in names:
        if name == "interface":
            found[name] = {"statements": observe_interface()}
        elif name.endswith(".toml"):
            rows = rows_in(bundled_documents()[Path(name)])
            tables = found.setdefault("tables", {"digests": {}})["digests"]
            tables |= {f"{Path(name).name}/{row}": value for row, value in rows.items()}
        else:
            found[name] = observe_case(name)
    return found


def not_yet_pinned(name, observed):
    """Return the observed facts, less those that an earlier pin holds, unless they were corrected."""
    fresh = {section: dict(facts) for section, facts in observed.items()}
    for file in pin_files(name):
        corrections = read_corrections(name, file.parent.name)
        for section, facts in read_pin(file).items():
            for path in facts.keys() & fresh[section].keys():
                old, new = facts[path], fresh[section][path]
                if new != old and any(is_under(path, each.path) for each in corrections):
                    continue
                del fresh[section][path]
                if section == "statements" and (added := [each for each in new if each not in old]):
                    fresh[section][path] = added
    return {section: facts for section, facts in fresh.items() if facts}


def pin(commit, names):
    commit = _git("rev-parse", "--verify", f"{commit}^{{commit}}").decode()[:7]
    with product_of(commit):
        found = observations(names)
    for name, observed in found.items():
        file = HERE / "pins" / commit / f"{name}.json"
        if not (fresh := not_yet_pinned(name, observed)):
            print(f"{name}: nothing new")
        elif file.exists():
            sys.exit(
                f"{name} has a pin from {commit}, and it never changes. Use a new case or a later commit."
            )
        else:
            write_pin(file, fresh)
            print(f"{name}: {sum(map(len, fresh.values()))} new")


def show(name):
    for path, _, value in run_case(name):
        print(path, json.dumps(value))


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.promise.pinning", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    adding = commands.add_parser("add", help="pin what a commit gives and no pin holds yet")
    adding.add_argument("commit")
    adding.add_argument("names", nargs="+", help="cases, the word interface, or paths of TOML data files")
    showing = commands.add_parser("show", help="print a case's facts, one to a line")
    showing.add_argument("case", choices=CASES, metavar="case")
    showing.add_argument("--commit", help="the default is the working tree")
    given = parser.parse_args()
    if given.command == "add":
        for name in given.names:
            if name not in (*CASES, "interface") and not name.endswith(".toml"):
                parser.error(f"{name} is not a case in tests/promise/cases.")
        pin(given.commit, given.names)
    elif given.commit:
        with product_of(given.commit):
            show(given.case)
    else:
        show(given.case)


if __name__ == "__main__":
    main()

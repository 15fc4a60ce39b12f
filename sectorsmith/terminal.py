"""Printing for the user: results on stdout, warnings and progress on stderr."""

import json
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from exporters.dossier.parts import Dossier, Section

_WIDEST_TEXT = 100
_BOLD, _UNDERLINED = 1, 4
_NUMBER = re.compile(r"[-+]?(0|[1-9][0-9,]*)%?")  # a hex such as 0304 is not one


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        print(f"warning: {message}", file=sys.stderr)


def print_json(value: object) -> None:
    """Print JSON in ASCII, so that it survives any console and any pipe."""
    print(json.dumps(value, indent=2))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]], indent: str = "") -> None:
    """Print one line a row, never wrapped or cut short, so that the table can be searched and sorted."""
    from rich.cells import cell_len

    body = list(rows)
    is_numeric = [
        bool(body) and all(_NUMBER.fullmatch(str(row[at])) for row in body) for at in range(len(columns))
    ]
    lines = [[str(cell) for cell in row] for row in (columns, *body)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        cells = [
            gap + cell if right else cell + gap
            for cell, gap, right in zip(line, gaps, is_numeric, strict=True)
        ]
        text = "  ".join(cells).rstrip()
        print(indent + (_styled(text, _UNDERLINED) if line is lines[0] else text))


def print_dossier(dossier: Dossier) -> None:
    print(bold(dossier.title), dossier.subtitle, sep="\n")
    for section in dossier.sections:
        print_section(section)


def print_section(section: Section) -> None:
    print(f"\n{bold(section.heading + (' (referee only)' if section.referee_only else ''))}")
    for paragraph in section.paragraphs:
        print(_wrapped(paragraph, "  "))
    width = max((len(item.label) for item in section.items), default=0)
    for item in section.items:
        print(_wrapped(item.text, f"  {item.label:{width}}  "))
    if section.table:
        print_table(section.table.columns, ([cell.text for cell in row] for row in section.table.rows), "  ")


def bold(text: str) -> str:
    return _styled(text, _BOLD)


def _styled(text: str, code: int) -> str:
    """Return the text in that style, if stdout is a terminal that understands it."""
    return f"\x1b[{code}m{text}\x1b[0m" if sys.stdout.isatty() and sys.platform != "win32" else text


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[], None]]:
    """Yield a function to call after each step. It moves a bar on a terminal, and prints nothing to a log."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=total)
        yield lambda: bar.advance(task)


def _wrapped(text: str, start: str) -> str:
    if not sys.stdout.isatty():
        return start + text
    width = max(min(shutil.get_terminal_size().columns, _WIDEST_TEXT), len(start) + 20)
    return textwrap.fill(text, width, initial_indent=start, subsequent_indent=" " * len(start))

"""What a reader has to say about a file: what it mended or skipped, and the lines that it could not read."""

from pathlib import Path

from pipeline.errors import InputError, first_few
from pipeline.text import CONTROL_CHARACTER

_LINES_NAMED = 40
_BAD_LINES_SHOWN = 1500  # more than a sector has hexes
_QUOTED_LENGTH = 40


class BadLine(ValueError):
    """One line cannot be read. The argument is the cause; whoever catches it knows the place."""


def shortened(text: str) -> str:
    """Return a user's text, made short and safe enough for a message."""
    shown = CONTROL_CHARACTER.sub("\ufffd", text[:_QUOTED_LENGTH]).replace("\n", " ")
    return f"{shown}..." if len(text) > _QUOTED_LENGTH else shown


def quoted(text: str) -> str:
    return f'"{shortened(text)}"'


class Report:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.unit = "line"  # what the numbers count: a spreadsheet has rows, and JSON has records
        self._warned: dict[str, list[int]] = {}
        self._bad: list[tuple[int, str]] = []

    def warn(self, line: int, cause: str) -> None:
        """Lines with the same cause share one warning."""
        self._warned.setdefault(cause, []).append(line)

    def refuse(self, line: int, cause: object) -> None:
        self._bad.append((line, str(cause)))

    def adopt(self, other: "Report") -> None:
        """Take over the messages of another report on the same file."""
        for cause, lines in other._warned.items():
            self._warned.setdefault(cause, []).extend(lines)
        self._bad += other._bad

    def count_bad(self) -> int:
        return len(self._bad)

    def error(self, line: int, cause: str) -> InputError:
        """For a fault that no skipping can get past."""
        return InputError(f"{self.path}, {self.unit} {line}: {cause}.")

    def bad_lines(self) -> list[str]:
        told = [
            f"{self.path}, {self.unit} {line}: {cause}."
            for line, cause in sorted(self._bad)[:_BAD_LINES_SHOWN]
        ]
        untold = len(self._bad) - len(told)
        return told + [f"{self.path}: {untold} more lines cannot be read."] * bool(untold)

    def warnings(self) -> list[str]:
        in_order = sorted(self._warned.items(), key=lambda item: min(item[1]))
        return [f"{self.path}, {self._named(sorted(set(lines)))}: {cause}." for cause, lines in in_order]

    def _named(self, lines: list[int]) -> str:
        return f"{self.unit}{'s' * (len(lines) > 1)} {first_few(lines, _LINES_NAMED)}"

"""Undo and redo. A step is taken back line by line, so whatever else was changed since then stays."""

from collections import deque
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from pipeline.errors import InputError
from sectorsmith.editor.files import Contents

_MOST_STEPS = 500


class UndoStep(NamedTuple):
    """One change, with the bytes of each file that it touched."""

    title: str
    before: Contents
    after: Contents

    def reversed(self) -> "UndoStep":
        return UndoStep(self.title, self.after, self.before)

    def applied_to(self, contents: Contents) -> Contents:
        """Return the touched files with this change made. Raises InputError if its lines have changed."""
        return {
            path: _patched(path, contents.get(path), self.before[path], new)
            for path, new in self.after.items()
        }


class UndoSteps:
    """One tab's changes. Each tab has its own, so that none undoes another's work."""

    def __init__(self) -> None:
        self.done: deque[UndoStep] = deque(maxlen=_MOST_STEPS)
        self.undone: deque[UndoStep] = deque(maxlen=_MOST_STEPS)


def _patched(path: Path, present: bytes | None, old: bytes, new: bytes) -> bytes:
    if present == old:
        return new
    lines, old_lines, new_lines = ((each or b"").splitlines(keepends=True) for each in (present, old, new))
    kept = SequenceMatcher(None, old_lines, lines, autojunk=False).get_matching_blocks()
    edits = SequenceMatcher(None, old_lines, new_lines, autojunk=False).get_opcodes()
    for kind, start, end, new_start, new_end in reversed(edits):
        if kind == "equal":
            continue
        shift = next((b - a for a, b, size in kept if size and a <= start and end <= a + size), None)
        # A key that was added to an entry since would be left under the heading above it.
        takes_heading = any(line.lstrip().startswith(b"[") for line in old_lines[start:end])
        if shift is None or (takes_heading and _next_key(lines, end + shift) != _next_key(old_lines, end)):
            raise InputError(
                f"those lines of {path.name} have been changed since, by hand or in another tab."
            )
        lines[start + shift : end + shift] = new_lines[new_start:new_end]
    return b"".join(lines)


def _next_key(lines: list[bytes], start: int) -> bytes | None:
    """Return the first line from `start` on that sets a key, unless a heading comes before it."""
    line = next((each.strip() for each in lines[start:] if each.strip()[:1] not in (b"", b"#")), b"[")
    return None if line.startswith(b"[") else line

"""Running typst. A template reads all its words from JSON files, so no user's text is ever markup."""

import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, NamedTuple

import orjson
from msgspec import Struct, structs

from exporters.book.halos import with_halos_beneath
from exporters.fonts.metrics import FONT_FOLDER, Face, fit_text, text_width, wrap_text
from exporters.reuse import remembered

if TYPE_CHECKING:
    import typst

# typst runs in a process of its own, since it takes hundreds of megabytes for a book and keeps them.
_PROGRAM = """
import sys, typst
template, folder, output, kind = sys.argv[1:]
fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[folder])
typst.compile(template, output=output, font_paths=fonts, format=kind, ppi=72, pdf_tags=False)
"""
_LONG_WORD = re.compile(r"\S{15,}")
_WIDEST_WORD_EMS, _PIECE_EMS = 18, 3
_ZERO_WIDTH_SPACE = "\u200b"


class SizedText(NamedTuple):
    """Text, and the size of type at which it fits its room."""

    text: str  # with line feeds between its lines
    size: float


class Drawing(NamedTuple):
    """Where a template finds a drawing."""

    file: str
    page: int = 1


def fitted_line(text: str, width: float, size: float, smallest: float, face: Face = "regular") -> SizedText:
    """Return `text` shrunk to fit `width`, and cut if it is still too wide at the `smallest` size."""
    lines, size, _ = fit_text(text, width, (size,), smallest, face)
    return SizedText("".join(lines), size)


@cache
def fonts() -> "typst.Fonts":
    """Return the bundled fonts and no others, so that the result does not depend on the machine."""
    import typst

    return typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[FONT_FOLDER])


class Typesetter(NamedTuple):
    """Gathers one document's files in a folder, where they cost no memory, and runs typst on them."""

    folder: Path

    def add_drawing(self, stem: str, svg: bytes) -> str:
        """Save an SVG drawing, and return the name by which a template finds it."""
        (self.folder / f"{stem}.svg").write_bytes(with_halos_beneath(svg))
        return f"{stem}.svg"

    def add_drawings(self, stem: str, svgs: Sequence[bytes]) -> list[Drawing]:
        """Save SVG drawings as the pages of one PDF, which typst places in far less memory."""
        (self.folder / f"{stem}.pdf").write_bytes(_as_pages(svgs))
        return [Drawing(f"{stem}.pdf", page) for page in range(1, len(svgs) + 1)]

    def add_picture(self, stem: str, jpeg: bytes | None) -> str | None:
        """Save a JPEG, if there is one, and return the name by which a template finds it."""
        if jpeg is None:
            return None
        (self.folder / f"{stem}.jpg").write_bytes(jpeg)
        return f"{stem}.jpg"

    def add_data(self, stem: str, data: object) -> str:
        """Save `data` as JSON, and return the name by which a template finds it."""
        (self.folder / f"{stem}.json").write_bytes(orjson.dumps(_printable(data)))
        return f"{stem}.json"

    def typeset(self, template: str, data: object) -> bytes:
        """Return the PDF from one of the templates beside this file, which finds `data` in main.json.

        Raises OSError if typst fails.
        """
        self.add_data("main", data)
        for source in Path(__file__).parent.glob("*.typ"):
            (self.folder / source.name).write_bytes(source.read_bytes())
        contents = {file.name: sha256(file.read_bytes()).digest() for file in sorted(self.folder.iterdir())}
        return remembered(self._run_typst)(template, contents)

    def _run_typst(self, template: str, contents: dict[str, bytes]) -> bytes:
        """Return the PDF. `contents`, the hash of each file in the folder, tells the cache what it is of."""
        return self.run(template, "pdf")

    def run(self, template: str, kind: str) -> bytes:
        """Return the `pdf`, or the `png` with a pixel to a point, of a template in the folder."""
        output = self.folder / f"typeset.{kind}"
        arguments = map(str, (self.folder / template, FONT_FOLDER, output, kind))
        command = [sys.executable, "-P", "-c", _PROGRAM, *arguments]
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if result.returncode:
            cause = result.stderr.strip().rpartition("\n")[2] or "it died, perhaps for lack of memory"
            raise OSError(f"typst could not make the {kind.upper()}: {cause}")
        return output.read_bytes()


@contextmanager
def new_typesetter() -> Iterator[Typesetter]:
    with TemporaryDirectory(prefix="sectorsmith-") as folder:
        yield Typesetter(Path(folder))


@remembered
def _as_pages(svgs: Sequence[bytes]) -> bytes:
    with new_typesetter() as typesetter:
        files = [typesetter.add_drawing(str(number), svg) for number, svg in enumerate(svgs)]
        return typesetter.typeset("drawings.typ", files)


def _printable(data: Any) -> Any:
    """Return `data` as plain lists and dictionaries, with break points in words too wide for a column."""
    if isinstance(data, str):
        return _LONG_WORD.sub(_breakable, data)
    if hasattr(data, "_asdict"):
        data = data._asdict()
    elif isinstance(data, Struct):
        data = structs.asdict(data)
    if isinstance(data, dict):
        return {key: _printable(value) for key, value in data.items()}
    return [_printable(each) for each in data] if isinstance(data, list | tuple) else data


def _breakable(word: re.Match[str]) -> str:
    if text_width(word[0]) <= _WIDEST_WORD_EMS:
        return word[0]
    return _ZERO_WIDTH_SPACE.join(wrap_text(word[0], _PIECE_EMS, 1))

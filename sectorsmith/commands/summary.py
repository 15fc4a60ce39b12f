"""The last lines of a build: where the files are, and which to open."""

from pathlib import Path

from exporters.dossier.figures import counted


def print_files(out: Path, paths: list[Path], letter: str = "A") -> None:
    """Print which files to open. `paths` starts with the first sector's, and `letter` is its subsector."""
    print(f"Wrote {counted(len(paths), 'file')} to {out}. Open:")
    sectors = list(
        dict.fromkeys(path.relative_to(out).parts[0] for path in paths if path.parent.parent == out)
    )
    stem = out / sectors[0] / sectors[0] if sectors else out
    suggestions = {
        out / "index.html": "the atlas, in a browser",
        out / "atlas.pdf": "the book",
        **({out / "overview.svg": "the whole region"} if len(sectors) > 1 else {}),
        stem.with_suffix(".svg"): "the sector map",
        stem.parent / "subsectors" / f"{letter}.svg": "a subsector, to print",
        stem.with_suffix(".tab"): "for TravellerMap",
        stem.with_suffix(".xml"): "its borders, routes and names",
    }
    shown = {path: what for path, what in suggestions.items() if path in paths} or dict.fromkeys(
        paths[:1], ""
    )
    width = max((len(str(path)) for path in shown), default=0)
    for path, what in shown.items():
        print(f"  {path!s:{width}}  {what}".rstrip())

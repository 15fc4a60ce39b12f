"""The last lines of a build: where the files are, and which to open."""

from pathlib import Path

from exporters.dossier.figures import counted
from pipeline.wording import joined_with_and
from sectorsmith.output.publishing import NewFiles

_NAMED_FOLDERS = 4


def print_build(out: Path, built: list[NewFiles], letter: str) -> None:
    """Print what was made again, if an earlier run had made the rest, and then which files to open."""
    paths = [out / each.slug / path for each in built for path in each.manifest.files]
    if not any(each.kept.intersection(each.manifest.formats) for each in built):
        print_files(out, paths, letter)
        return
    remade = {
        each.slug or "the root": names
        for each in built
        if (names := [name for name in each.manifest.formats if name not in each.kept])
    }
    if not remade:
        print("Nothing had changed, so nothing was remade.")
    elif len(remade) > _NAMED_FOLDERS:
        formats = dict.fromkeys(name for names in remade.values() for name in names)
        print(f"Remade {joined_with_and(list(formats))} where needed, in {len(remade)} folders.")
    else:
        print(
            f"Remade {'; '.join(f'{joined_with_and(names)} in {where}' for where, names in remade.items())}."
        )
    print(f"{out} is up to date, with {counted(len(paths), 'file')}. Open:")
    _print_suggestions(out, paths, letter)


def print_files(out: Path, paths: list[Path], letter: str = "A") -> None:
    """Print which files to open. `paths` starts with the first sector's, and `letter` is its subsector."""
    print(f"Wrote {counted(len(paths), 'file')} to {out}. Open:")
    _print_suggestions(out, paths, letter)


def _print_suggestions(out: Path, paths: list[Path], letter: str) -> None:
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

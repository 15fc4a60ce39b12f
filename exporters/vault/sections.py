"""A dossier's sections as blocks of Markdown."""

from collections.abc import Callable, Iterable, Iterator

from exporters.dossier.parts import Cell, Item, Section, Words
from exporters.vault import markdown
from exporters.vault.markdown import link, plain
from exporters.vault.paths import NotePaths


def sentence(words: Iterable[Words], path: str, paths: NotePaths) -> str:
    """Return the pieces as one line, with links to the notes that there are."""
    line = ""
    for text, position, polity in words:
        target = paths.polity(polity) if polity else position and paths.world(position)
        if target:
            line = f"{line[:-1]}\\!" if line.endswith("!") else line  # or the link would be a picture
            line += link(text, target, path)
        else:
            line += " " * text[0].isspace() + plain(text) + " " * (text[-1].isspace() and not text.isspace())
    return line


def section_blocks(section: Section, path: str, paths: NotePaths) -> Iterator[str]:
    """Yield the blocks for the note at `path`, with links to the notes that there are."""

    def linked(cell: Cell | Item) -> str:
        if isinstance(cell, Item) and cell.words:
            return sentence(cell.words, path, paths)
        target = cell.position and paths.world(cell.position)
        return link(cell.text, target, path) if target else plain(cell.text)

    return _blocks(section, linked)


def unlinked_blocks(section: Section) -> Iterator[str]:
    return _blocks(section, lambda cell: plain(cell.text))


def _blocks(section: Section, shown: Callable[[Cell | Item], str]) -> Iterator[str]:
    if section.referee_only:
        secret = section.key in ("secret", "truth")
        yield markdown.callout(
            "danger" if secret else "tip", section.heading, section.paragraphs, folded=secret
        )
    elif section.key == "note":
        yield markdown.callout("note", section.heading, section.paragraphs)
    else:
        if section.key != "description":
            yield f"## {section.heading}"
        yield from map(plain, section.paragraphs)
        yield "\n".join(f"- **{item.label}:** {shown(item)}" for item in section.items)
        if table := section.table:
            yield markdown.table(table.columns, [[shown(cell) for cell in row] for row in table.rows])

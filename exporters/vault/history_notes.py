"""The vault's timelines and diagrams of relations, and what history adds to a polity's note."""

from collections.abc import Iterable, Iterator

from exporters.hidden import tagged
from exporters.maps.themes import Theme
from exporters.options import Files
from exporters.past.entries import Entry, by_century, entries_of
from exporters.past.powers import Account
from exporters.past.relations import STANCES, Relations
from exporters.vault import markdown
from exporters.vault.markdown import link, plain
from exporters.vault.paths import HOME, NotePaths
from exporters.vault.sections import section_blocks, sentence
from pipeline.model.chart import Sector


def sector_history_notes(sector: Sector, paths: NotePaths, theme: Theme) -> Files:
    """Yield a note of the sector's relations and all its events, and the diagram. Without history, none."""
    if not (history := sector.history):
        return
    path, relations = paths.history(sector.at), Relations([sector])
    blocks = [f"# History of {plain(sector.name)}", link(sector.name, paths.sector(sector), path)]
    if diagram := relations.diagram(theme):
        image = paths.image(sector.at, "Relations")
        yield image, diagram
        rows = [
            [
                tagged(STANCES[tie.stance].words, tie.hidden),
                *(link(key.name, paths.polity(key), path) for key in (tie.one, tie.other)),
                plain(tie.cause or ""),
            ]
            for tie in relations.ties()
        ]
        blocks += ["## Relations", markdown.picture("Diagram of relations", image, path)]
        blocks.append(markdown.table(("Stance", "Polity", "Neighbour", "Cause"), rows))
    for century, entries in by_century(entries_of(history, history.events, sector.at)):
        blocks += [f"## {century}", *_entry_blocks(entries, path, paths)]
    yield path, markdown.note({"tags": ["history"], "sector": sector.name}, blocks)


def account_blocks(account: Account | None, path: str, paths: NotePaths) -> Iterator[str]:
    if account:
        for section in account.sections:
            yield from section_blocks(section, path, paths)
        if account.timeline:
            yield "## Timeline"
            yield from _entry_blocks(account.timeline, path, paths)


def uncharted_polity_note(account: Account, paths: NotePaths) -> tuple[str, bytes]:
    """Return the note of a polity that history names, but that has no hex on the chart."""
    polity = account.polity
    path = paths.polity(account.key)
    blocks = [
        f"# {plain(polity.name)}",
        f"{account.standing} {plain(polity.code)} · {link('Home', HOME, path)}",
        *account_blocks(account, path, paths),
    ]
    properties: dict[str, markdown.Property] = {"tags": ["power"], "name": polity.name, "code": polity.code}
    return path, markdown.note(properties | {"hidden": polity.hidden or None}, blocks)


def _entry_blocks(entries: Iterable[Entry], path: str, paths: NotePaths) -> Iterator[str]:
    """Yield a paragraph for each event. In its sector's note it ends with a block id, for links."""
    for entry in entries:
        home = paths.history(entry.home)
        causes = "; ".join(markdown.block_link(cause.words, home, cause.id, path) for cause in entry.causes)
        parts = (
            f"**{plain(entry.date)} · {tagged(plain(entry.heading), entry.hidden)}.**",
            sentence(entry.words, path, paths),
            causes and f"*Follows from {causes}.*",
            f"^{markdown.block_id(entry.id)}" if home == path else "",
        )
        yield " ".join(filter(None, parts))
        if entry.secret:
            yield markdown.callout("danger", "The truth", [entry.secret], folded=True)

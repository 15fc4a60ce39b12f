"""Links to the referee's own notes, which lie in a folder that is never written."""

from urllib.parse import quote

from exporters.vault.markdown import plain

OWN_FOLDER = "Notes"


def own_note_link(kind: str, *identity: str) -> str:
    """Return a link that opens the referee's own note, and makes it if it does not exist yet.

    `identity` is a hex or a code, since a name may change.
    """
    path = f"{OWN_FOLDER}/{' '.join((kind, *identity))}".rstrip()
    return f"Your own note: [{plain(path)}](obsidian://new?file={quote(path, safe='')}&append=true)"

"""`serve`: the editor, on this machine only."""

import sys
import webbrowser
from importlib.util import find_spec
from pathlib import Path
from threading import Thread

from pipeline.errors import InputError
from sectorsmith import terminal


def run(file: Path, port: int, opens_browser: bool) -> None:
    """Serve until interrupted. Raises InputError for a missing extra, a bad campaign or a busy port."""
    if not all(map(find_spec, ("flask", "tomlkit", "waitress"))):
        raise InputError('serve needs the "edit" extra. In Sectorsmith\'s folder, run: pip install ".[edit]"')
    if not file.exists():
        raise InputError(
            f"{file}: there is no such campaign. Name one, or start one with: sectorsmith init ."
        )
    from sectorsmith.editor.files import read_only_reason
    from sectorsmith.editor.server import Server

    server = Server(file, port)
    if reason := read_only_reason(file):
        terminal.warn([f"{reason}, so changes cannot be saved."])
    print(server.address)
    print(f"Editing {file} at that address. Each change is saved at once. Ctrl+C stops.", file=sys.stderr)
    if opens_browser:
        # A browser that runs in the terminal would not return until it was closed.
        Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
    server.run()

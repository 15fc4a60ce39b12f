"""The files that every page shares: scripts, styles and the font."""

from exporters.fonts.metrics import FONT_FOLDER
from exporters.options import Files, Options
from exporters.site.addresses import SHARED_FOLDER
from exporters.site.rendering import page
from pipeline.bundled import folder_of

_FONT_FILES = "IBMPlexSans-Regular.ttf", "IBMPlexSans-SemiBold.ttf", "IBMPlexSans-Italic.ttf", "OFL.txt"


def copied_files(folder: str, suffix: str) -> Files:
    for file in sorted(folder_of("exporters.site").joinpath(folder).iterdir(), key=lambda each: each.name):
        if file.name.endswith(suffix):
            yield f"{SHARED_FOLDER}/{folder}/{file.name}", file.read_bytes()


def asset_files(options: Options) -> Files:
    yield from copied_files("scripts", ".js")
    yield from copied_files("styles", ".css")
    for name in _FONT_FILES:
        yield f"{SHARED_FOLDER}/fonts/{name}", (FONT_FOLDER / name).read_bytes()
    yield page("theme.css.jinja", f"{SHARED_FOLDER}/styles/theme.css", options)
    yield page("icon.svg.jinja", f"{SHARED_FOLDER}/icon.svg", options)
    # Without it, GitHub Pages would leave out a sector whose folder starts with an underscore.
    yield ".nojekyll", b""

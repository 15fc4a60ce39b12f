"""The command line: the list of commands, and how a failure is reported.

The modules here only declare arguments. Each command imports its work from `sectorsmith.commands` when it
runs, so that --help is instant.
"""

import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option
from typer.core import TyperGroup

from pipeline import hexes
from pipeline.errors import InputError
from sectorsmith.cli import files, play, questions
from sectorsmith.collector import collect_seldom
from sectorsmith.output.lock import SCRATCH_FOLDER

# In the order of --help.
COMMANDS = (
    files.generate,
    questions.show,
    questions.history,
    play.visit,
    play.trade,
    questions.route,
    questions.find,
    questions.survey,
    files.handout,
    files.surface,
    questions.odds,
    files.diff,
    files.init,
    files.serve,
    files.convert,
)


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # A space keeps an address such as -1,0:0101 from being taken for an option.
        spaced = [f" {arg}" if arg.startswith("-") and hexes.ADDRESS.fullmatch(arg) else arg for arg in args]
        return super().parse_args(ctx, spaced)

    def invoke(self, ctx: Any) -> Any:
        """Turn each failure that is not our own mistake into one message and an exit code."""
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # the reader has stopped, as `head` does, and typer then exits quietly
        except InputError as error:
            message, code = str(error), 2
        except OSError as error:
            where = str(error.filename2 or error.filename or "").partition(f"{os.sep}{SCRATCH_FOLDER}")[0]
            message, code = f"{where}: {error.strerror}." if where else error.strerror or str(error), 2
        except UnicodeEncodeError as error:
            if error.encoding == "utf-8":
                raise  # the locale is not the cause
            letters = error.object[error.start : error.end]
            message = f'a file\'s name needs "{letters}", which this locale lacks. Set PYTHONUTF8=1.'
            code = 2
        except MemoryError:
            message, code = "out of memory. Build fewer sectors or formats at a time.", 2
        except KeyboardInterrupt:
            message, code = "interrupted. No file is half-written: run it again to finish.", 130
        print(f"error: {message}", file=sys.stderr)
        raise typer.Exit(code)


app = typer.Typer(
    cls=_Commands,
    help="Seeded sectors, maps and atlases for Traveller and Cepheus Engine.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in COMMANDS:
    app.command()(command)


@app.callback()
def _root(
    version: Annotated[
        bool, Option("--version", help="Print the version.", is_eager=True, callback=lambda on: _version(on))
    ] = False,
) -> None:
    pass


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"sectorsmith {version('sectorsmith')}")
        raise typer.Exit


def main() -> None:
    """Run the command line. What is printed to a closed stdout or stderr is dropped."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
        # A console that cannot show a name's letters must still show the rest. Each line is written at
        # once, so that a failure to write it happens inside the command, where it is handled.
        getattr(sys, name).reconfigure(errors="backslashreplace", line_buffering=True)
    collect_seldom()
    app(prog_name="sectorsmith")

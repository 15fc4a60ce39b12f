"""Building the campaign's files in the background, as `generate` does, while editing goes on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

from msgspec import Struct

from exporters.dossier.figures import counted
from pipeline.campaign.campaign import Campaign, Edition
from pipeline.errors import InputError
from pipeline.loose_ends import loose_ends
from pipeline.secrecy.redaction import for_players
from sectorsmith.commands.generate import Request, build_campaign

_FOLDERS = {"referee": "output/referee", "player": "output/players"}  # as in a new campaign's Makefile


class BuildOrder(Struct, frozen=True):
    edition: Edition
    formats: list[str]


class BuildProgress(Struct):
    """How a build is going, or how it ended."""

    running: bool = True
    done: int = 0
    total: int = 0
    failed: bool = False
    message: str = ""
    warnings: list[str] = []


class Builder:
    def __init__(self, file: Path) -> None:
        self._file = file
        self.progress: BuildProgress | None = None

    def start(self, campaign: Campaign, order: BuildOrder) -> None:
        """Raises InputError if a build is running."""
        if self.progress and self.progress.running:
            raise InputError("A build is running already.")
        self.progress = BuildProgress()
        campaign = for_players(campaign) if order.edition == "player" else campaign
        request = Request(self._file.parent / _FOLDERS[order.edition], ",".join(order.formats))
        Thread(target=self._build, args=(campaign, request, self.progress), daemon=True).start()

    def _build(self, campaign: Campaign, request: Request, progress: BuildProgress) -> None:
        def advance() -> None:
            progress.done += 1

        @contextmanager
        def counting(_title: str, total: int) -> Iterator[Callable[[], None]]:
            progress.total = total
            yield advance

        progress.failed, progress.message = True, "The build failed. The terminal says why."
        try:
            outcome = build_campaign(campaign, self._file, request, counting)
            progress.warnings = [*campaign.warnings, *loose_ends(campaign), *outcome.warnings]
            files = counted(sum(len(each.manifest.files) for each in outcome.files), "file")
            progress.failed, progress.message = False, f"Built {files} in {outcome.out.resolve()}"
        except InputError as error:
            progress.message = str(error).removeprefix("--format: ")
        except OSError as error:
            progress.message = f"{request.out}: {error.strerror}."
        finally:
            progress.running = False

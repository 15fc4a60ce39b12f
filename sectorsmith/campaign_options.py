"""The options that every command which reads a campaign shares."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple


class CampaignOptions(NamedTuple):
    """A campaign file and the options that override it. None leaves a setting as the file has it."""

    file: Path | None = None
    seed: str | int | None = None
    stars: str | None = None
    worlds: str | None = None
    edition: str = "referee"
    output: Mapping[str, Any] = {}  # keys of the file's `[output]` table
    is_default_file: bool = False  # nobody named `file`: a command found it in the current folder

    def with_output(self, **output: Any) -> "CampaignOptions":
        """Return these options with overrides for `[output]`, such as `theme`."""
        return self._replace(output=output)

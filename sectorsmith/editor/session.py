"""The open campaign: it follows the files, and checks and saves each change."""

from collections import OrderedDict
from collections.abc import Callable
from pathlib import Path
from time import time_ns

from pipeline.campaign.campaign import Campaign
from pipeline.charting import Cartographer
from pipeline.errors import InputError
from pipeline.text import reading_drafts
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.editor.changes import Change
from sectorsmith.editor.charts import LiveCharts
from sectorsmith.editor.faults import Fault, beside_field, located
from sectorsmith.editor.files import CampaignDraft, Contents, read_contents, save
from sectorsmith.editor.undoing import UndoStep, UndoSteps
from sectorsmith.opening import open_campaign

_MOST_TABS = 20


class Session:
    """Not safe for threads: the server gives it one job at a time."""

    def __init__(self, path: Path) -> None:
        """Raises InputError if the campaign cannot be opened."""
        self.path = path
        self.contents = read_contents(path)  # of the last good campaign
        self.charts = LiveCharts(self._opened(self.contents, None))
        self.revision = time_ns() // 10**6  # so that a page left open never meets an old number again
        self.fault: Fault | None = None
        self._seen = self.contents, self.stamps
        self._steps: OrderedDict[str, UndoSteps] = OrderedDict()

    @property
    def campaign(self) -> Campaign:
        return self.charts.campaign

    def steps_of(self, tab: str) -> UndoSteps:
        steps = self._steps.setdefault(tab, UndoSteps())
        self._steps.move_to_end(tab)
        if len(self._steps) > _MOST_TABS:
            self._steps.popitem(last=False)
        return steps

    def follow(self) -> None:
        """Take in whatever has changed on disk. If it is not valid, keep the last campaign that was."""
        contents: Contents = {}
        try:
            contents = read_contents(self.path)
            if (seen := (contents, self.stamps)) == self._seen and not self.fault:
                return
            self._seen = seen
            self._adopt(contents, self._opened(contents, self.campaign))
        except InputError as error:
            self.fault = located(str(error), contents)

    def change(self, change: Change, tab: str) -> None:
        """Check a change and save it. Raises InputError, with nothing written."""
        self._require_good_files()
        before, draft = self.charts.cartographer("referee"), CampaignDraft(self.contents)
        change.apply(draft, before)
        changes = {path: data for path, data in draft.changes().items() if data != self.contents[path]}
        if not changes:
            return
        step = UndoStep(change.title, {path: self.contents[path] for path in changes}, changes)
        self._commit(
            changes,
            lambda message: beside_field(message, self.contents, *change.typed_keys()),
            lambda after: change.check(before, after),
        )
        steps = self.steps_of(tab)
        steps.done.append(step)
        steps.undone.clear()

    def step(self, tab: str, is_forward: bool) -> None:
        """Undo the tab's last change, or redo one. Raises InputError, and skips it, if it no longer fits."""
        self._require_good_files()
        steps = self.steps_of(tab)
        source, goal = (steps.undone, steps.done) if is_forward else (steps.done, steps.undone)
        if not source:
            return
        step = source[-1] if is_forward else source[-1].reversed()

        def skipped(reason: str) -> InputError:
            source.pop()
            return InputError(f"“{step.title}” cannot be {'redone' if is_forward else 'undone'}: {reason}")

        try:
            changes = step.applied_to(self.contents)
        except InputError as error:
            raise skipped(str(error)) from None
        self._commit(changes, skipped)
        goal.append(source.pop())

    def trial(self, change: Change) -> Cartographer:
        """Return the campaign as the change would leave it, with nothing saved. Raises InputError."""
        before, draft = self.charts.cartographer("referee"), CampaignDraft(self.contents)
        change.apply(draft, before)
        return before.for_campaign(self._opened(self.contents | draft.changes(), self.campaign))

    def _commit(
        self,
        changes: Contents,
        refusal: Callable[[str], InputError],
        check: Callable[[Cartographer], None] = lambda _: None,
    ) -> None:
        contents = self.contents | changes
        try:
            campaign = self._opened(contents, self.campaign)
        except InputError as error:
            raise refusal(str(error)) from None
        check(self.charts.cartographer("referee").for_campaign(campaign))
        save(changes, self.contents)
        self._adopt(contents, campaign)

    def _require_good_files(self) -> None:
        self.follow()
        if self.fault:
            raise InputError(f"Nothing can be changed here until {self.fault.file or 'the file'} is mended.")

    def _opened(self, contents: Contents, checked: Campaign | None) -> Campaign:
        with reading_drafts(contents):
            return open_campaign(CampaignOptions(self.path), checked=checked)

    def _adopt(self, contents: Contents, campaign: Campaign) -> None:
        self.contents, self.fault = contents, None
        self.charts.move_to(campaign)
        self.revision += 1
        self._seen = contents, self.stamps

    @property
    def stamps(self) -> list[int | None]:
        """When each of the other inputs, such as a source or a list of names, was last changed."""
        others = (path for path in self.campaign.inputs if path not in self.contents)
        return [path.stat().st_mtime_ns if path.exists() else None for path in others]

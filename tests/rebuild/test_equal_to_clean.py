"""After any run of changes, a rebuilt folder has the bytes of a clean build."""

import copy
import shutil
from random import Random

import pytest

from pipeline.errors import InputError
from pipeline.loose_ends import loose_ends
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.opening import open_campaign
from tests.rebuild.edits import Referee
from tests.referee import contents, run

pytestmark = pytest.mark.slow

RUNS = [("svg", "history"), ("html", "markets"), ("places", "trade", "xml"), ("markdown", "history")]
# The commonest changes take the shortest way through a rebuild.
LOCAL = ["world.note", "world.hook", "world.secret", "place.note", "place.secret", "place.description"]


def differing(formats, edition="referee", more=""):
    """Rebuild one folder, build another from nothing, and return the paths at which they differ."""
    flags = f"--format {','.join(formats)} --edition {edition} --jobs 1 {more}"
    run(f"generate {flags} --out {edition} --prune")
    shutil.rmtree("clean", ignore_errors=True)
    run(f"generate {flags} --out clean --rebuild")
    rebuilt, clean = contents(edition), contents("clean")
    return sorted(path for path in {*rebuilt, *clean} if rebuilt.get(path) != clean.get(path))


def changed(referee, kind):
    """Make a change, and take it back if the campaign no longer holds with it."""
    before = copy.deepcopy((referee.settings, referee.entries))
    referee.kinds()[kind]()
    referee.save()
    try:
        for edition in ("referee", "player"):
            list(loose_ends(open_campaign(CampaignOptions(referee.file, edition=edition))))
    except InputError:
        referee.settings, referee.entries = before
        referee.save()
        return False
    return True


def started(seed, formats, edition="referee", more=""):
    referee = Referee(Random(seed))
    if seed % 2:
        referee.stop()  # so that there is a voyage, and visits near the ship
    referee.save()
    run(f"generate --format {','.join(formats)} --edition {edition} --out {edition} --jobs 1 {more}")
    return referee


@pytest.mark.parametrize("number", range(len(RUNS)))
def test_a_rebuild_equals_a_clean_build(number, thorough):
    """With --thorough, the runs between them make every kind of change."""
    editions = ["referee", "player"] if number % 2 else ["player", "referee"]
    formats = ["tab", "json", *RUNS[number]]
    referee = started(number, formats, editions[0])
    kinds = sorted(referee.kinds())
    Random(0).shuffle(kinds)
    kinds = kinds[number :: len(RUNS)][: None if thorough else 2]
    made = 0
    for count, kind in enumerate(kinds):
        # After every other one comes a local change, which is patched into what that one left.
        for step in [kind, *([referee.pick(*LOCAL, "included", "undo")] if count % 2 else [])]:
            made += changed(referee, step)
            assert differing(formats, editions[0]) == [], f"after {step}: {referee.file.read_text()}"
        if count % 5 == 4:
            assert differing(formats, editions[1]) == []
            assert differing(referee.random.sample(formats, 3), editions[0]) == []
    assert made >= len(kinds)


@pytest.mark.parametrize(
    ("edition", "more"), [("referee", ""), ("player", ""), ("referee", "--years-ago 150")]
)
def test_what_the_table_calls_local_changes_no_other_fact(edition, more, thorough):
    formats = ["json", "places", "history", "markets", "trade", *["html"] * thorough]
    referee = started(9, formats, edition, more)
    for first in ["freeze", "world.name", "known"] if thorough else [None]:
        if first:
            changed(referee, first)
            assert differing(formats, edition, more) == []
        assert sum(changed(referee, kind) for kind in LOCAL) > 3  # a world may lack the place
        assert differing(formats, edition, more) == []


def test_surfaces_pictures_and_books_are_rebuilt_right(thorough):
    if not thorough:
        pytest.skip("takes minutes: run with --thorough")
    referee = started(5, ["all"], "player")
    for kind in ("known", "stop", "world.note", "world.hydrographics", "place.reroll", "reroll.name"):
        changed(referee, kind)
        assert differing(["all"], "player") == [], f"after {kind}"

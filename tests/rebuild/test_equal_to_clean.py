"""After any run of changes, a rebuilt folder has the bytes of a clean build."""

import copy
import shutil
from random import Random

import pytest

from exporters.formats import FORMATS
from pipeline.errors import InputError
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.opening import open_campaign
from tests.rebuild.edits import Referee
from tests.referee import contents, run

RUNS = 4
QUICK = [name for name, row in FORMATS.items() if not row.typeset and "surfaces" not in row.needs]


def differing(formats, edition):
    """Rebuild one folder, build another from nothing, and return the paths at which they differ."""
    flags = f"--format {','.join(formats)} --edition {edition} --jobs 1"
    run(f"generate {flags} --out {edition} --prune")
    shutil.rmtree("clean", ignore_errors=True)
    run(f"generate {flags} --out clean --rebuild")
    rebuilt, clean = contents(edition), contents("clean")
    return sorted(path for path in {*rebuilt, *clean} if rebuilt.get(path) != clean.get(path))


def changed(referee, change):
    """Make a change, and take it back if the campaign no longer holds with it."""
    before = copy.deepcopy((referee.settings, referee.entries))
    change()
    referee.save()
    try:
        open_campaign(CampaignOptions(referee.file))
    except InputError:
        referee.settings, referee.entries = before
        referee.save()
        return False
    return True


@pytest.mark.slow
@pytest.mark.parametrize("number", range(RUNS))
def test_a_rebuild_equals_a_clean_build(number, thorough):
    """With --thorough, the runs between them make every kind of change."""
    random = Random(number)
    referee = Referee(random)
    kinds = referee.kinds()
    names = sorted(kinds)
    Random(0).shuffle(names)
    names = names[number::RUNS] if thorough else names[number::RUNS][:3]
    # The commonest changes have the shortest way through a rebuild, so they come between the others.
    local = ["world.note", "world.hook", "world.secret", "place.note", "included", "undo"]
    steps = [step for name in names for step in (name, random.choice(local))]
    editions = ["referee", "player"] if number % 2 else ["player", "referee"]
    formats = [*QUICK, *(["surfaces"] if thorough and number < 2 else [])]
    referee.save()
    run(f"generate --format {','.join(formats)} --edition {editions[0]} --out {editions[0]} --jobs 1")
    made = 0
    for count, step in enumerate(steps):
        made += changed(referee, kinds[step])
        edition = editions[count % 5 == 4]
        some = random.sample(formats, 3) if count % 7 == 3 else formats
        assert differing(some, edition) == [], f"after {steps[: count + 1]}"
    assert made > len(steps) * 0.7

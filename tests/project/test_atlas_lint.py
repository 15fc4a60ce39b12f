import pytest

from tests.programs import call, program
from tests.referee import ROOT

pytestmark = pytest.mark.slow


def test_the_atlas_scripts_and_styles_pass_their_linter():
    assert "Checked" in call(
        program("npx"), "--yes", "@biomejs/biome@2.6.11", "ci", "--error-on-warnings", cwd=ROOT
    )

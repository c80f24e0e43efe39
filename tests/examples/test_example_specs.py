"""What users copy has to be clean, and its examples true."""

import pytest

from tests.sample_specs import OUR_SPECS
from tests.support import ROOT, assert_clean_python, cli


def test_specs_pass_strict_lint():
    result = cli("lint", "--strict", *OUR_SPECS)
    assert result.exit_code == 0, result.output


def test_handlers_pass_ruff_and_mypy(examples):
    assert_clean_python(*examples.values())


@pytest.mark.parametrize("spec", OUR_SPECS, ids=lambda spec: spec.stem)
def test_every_example_holds(spec):
    result = cli("test", spec, "--out", ROOT / "generated", "--write")
    assert result.exit_code == 0, result.output
    assert "passed" in result.output
    assert "skipped" not in result.output

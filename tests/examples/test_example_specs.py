"""What users copy has to be clean, and its examples true."""

import pytest

from tests.support import ROOT, assert_clean_python, cli

SPECS = sorted(ROOT.glob("specs/*.yaml"))


def test_specs_pass_strict_lint():
    result = cli("lint", "--strict", *SPECS)
    assert result.exit_code == 0, result.output


def test_handlers_pass_ruff_and_mypy(examples):
    assert_clean_python(*examples.values())


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.stem)
def test_every_example_holds(spec):
    result = cli("test", spec, "--out", ROOT / "generated", "--write")
    assert result.exit_code == 0, result.output
    assert "passed" in result.output
    assert "skipped" not in result.output

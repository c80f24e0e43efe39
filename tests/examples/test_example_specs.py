"""What users copy has to be clean, and its examples true."""

import pytest

from tests.support import ROOT, assert_clean_python, cli

NAMES = ["relay", "weather", "flights", "calendar"]


def test_specs_pass_strict_lint():
    result = cli("lint", "--strict", *(ROOT / "specs" / f"{n}.yaml" for n in NAMES))
    assert result.exit_code == 0, result.output


def test_handlers_pass_ruff_and_mypy(examples):
    assert_clean_python(*examples.values())


@pytest.mark.parametrize("name", NAMES)
def test_every_example_holds(examples, name):
    out = examples[name].root.parent
    result = cli("test", ROOT / "specs" / f"{name}.yaml", "--out", out, "--write")
    assert result.exit_code == 0, result.output
    assert "passed" in result.output
    assert "skipped" not in result.output

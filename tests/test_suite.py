"""The tests' own instruments."""

import subprocess
import sys
from pathlib import Path

import pytest

from worked.testing.arithmetic import assert_true

ROOT = Path(__file__).parent.parent


def test_every_file_with_a_test_is_collected():
    command = [sys.executable, "-m", "pytest", "--collect-only", "-q"]
    listed = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=True).stdout
    files = (file for file in (ROOT / "tests").rglob("*.py") if "\ndef test_" in "\n" + file.read_text("utf-8"))
    assert not [file for file in files if f"{file.relative_to(ROOT).as_posix()}::" not in listed]


@pytest.mark.parametrize(
    "latex", [r"\min(2,3) = 99", r"\exp(0) = 1", r"x = \lfloor 2.5 \rfloor = 3", r"3! = 7", r"2 \le 1", r"1/2 = 0.4"]
)
def test_a_sign_that_is_false_or_cannot_be_read_fails(latex):
    with pytest.raises(AssertionError):
        assert_true(latex)


def test_only_a_side_with_a_symbol_is_passed_over():
    assert assert_true(r"P(\text{a}{=}1) = \lambda_1 + x = \min(2,3) = 2") == 1

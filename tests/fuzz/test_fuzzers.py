"""A few cases of every fuzzer. `python -m tests.fuzz` runs as many as are wanted."""

import re
from pathlib import Path

import pytest

from tests.fuzz.harness import fuzz, fuzzers

FEW = 20


@pytest.mark.parametrize("name", fuzzers())
def test_a_fuzzer_finds_no_fault_and_has_input_both_accepted_and_refused(name):
    # Read, as to import a fuzzer would set it up in this process.
    own = re.search(r"^FEW = (\d+)", Path(__file__).with_name(f"{name}.py").read_text("utf-8"), re.MULTILINE)
    report = fuzz(name, int(own[1]) if own else FEW)
    assert not report.faults and report.accepted and report.refused, str(report)

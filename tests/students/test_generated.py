"""A sample of what tools/measure_verdicts.py measures."""

from pathlib import Path

import pytest

from tttlab import check

from .generator import generate
from .generator.judging import complaint


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*range(6), 94, 1015, 1018])
def test_no_false_verdict_and_no_false_cause(seed):
    program = generate(seed, with_bug=seed % 4 > 0)
    Path("program.py").write_text(program.source)
    report = check("program.py", time_limit=600)
    assert complaint(program, report.verdict, report.hint) == ""
    assert report.verdict != "unsupported"

"""Holds check's verdicts and causes against the truth about generated programs.

python -m tools.measure_verdicts 0 200      each of these seeds, with and without its bug
python -m tools.measure_verdicts --show 17  the program with the bug of one seed
"""

import sys
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.students.generator import Program, generate
from tests.students.generator.judging import complaint
from tttlab import check

TRUTHS = ("right", "harmless bug", "wrong", "crashes")
VERDICTS = ("correct", "wrong", "crashed", "unfinished", "unsupported")


def measure(seeds: range, time_limit: float) -> int:
    """Prints each complaint and then the table, and returns how many complaints there were."""
    table, complaints, hints = Counter[tuple[str, str]](), 0, 0
    for program in (generate(seed, with_bug=bug) for seed in seeds for bug in (False, True)):
        with TemporaryDirectory() as folder:
            file = Path(folder, "program.py")
            file.write_text(program.source)
            report = check(file, time_limit=time_limit)
        table[program.truth.label, report.verdict] += 1
        hints += report.verdict in ("wrong", "crashed") and bool(report.hint)
        if problem := complaint(program, report.verdict, report.hint):
            complaints += 1
            print(f"{title(program)}: {problem}", flush=True)
    print(f"\n{'':14}" + "".join(f"{verdict:>13}" for verdict in VERDICTS))
    for truth in TRUTHS:
        print(f"{truth:14}" + "".join(f"{table[truth, verdict]:13}" for verdict in VERDICTS))
    print(f"\nCauses given: {hints}. Complaints: {complaints}.")
    return complaints


def title(program: Program) -> str:
    bug = f"{program.bug} at line {program.line}" if program.bug else "no bug"
    return f"Seed {program.seed}, {bug}"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("start", type=int, nargs="?", default=0, help="the first seed")
    parser.add_argument("stop", type=int, nargs="?", default=100, help="one past the last seed")
    parser.add_argument("--time-limit", type=float, default=60)
    parser.add_argument("--show", type=int, metavar="SEED", help="print one program, with its bug")
    options = parser.parse_args()
    if options.show is None:
        sys.exit(measure(range(options.start, options.stop), options.time_limit) > 0)
    shown = generate(options.show, with_bug=True)
    print(f"{shown.source}\n# {title(shown)}: {shown.truth.label}")

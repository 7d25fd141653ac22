"""What the check of a class found."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple


class Mark(NamedTuple):
    """One student's row. All but `report` go into the spreadsheet, in this order."""

    file: str
    verdict: str
    checked: int = 0
    slower_wins: int = 0
    board: str = ""
    detail: str = ""
    hint: str = ""
    submission: str = ""
    read_as: str = ""
    nodes: int | None = None
    likely_cause: str = ""
    other_files: str = ""
    report: str = ""

    def text(self) -> str:
        others = f"\nNot checked: {self.other_files}" if self.other_files else ""
        to_paste = self.hint.splitlines()[1:]  # Code, which must keep its own indentation.
        lines = (self.report + others).splitlines()
        body = [line if line in to_paste else f"  {line}" for line in lines]
        return "\n".join([f"{self.file}: {self.verdict}", *body])


class Marks(NamedTuple):
    """`left_over` has the files that are in no student's row."""

    rows: list[Mark]
    left_over: list[Path]

    def tally(self) -> str:
        verdicts = Counter(mark.verdict for mark in self.rows)
        faulty = (mark for mark in self.rows if mark.verdict in ("wrong", "crashed"))
        causes = Counter(mark.likely_cause or "cause not known" for mark in faulty)
        lines = [f"In nobody's row: {file.as_posix()}" for file in self.left_over]
        lines += ["What went wrong:"] if causes else []
        lines += [f"{count:5}  {cause}" for cause, count in causes.most_common()]
        lines.append(", ".join(f"{count} {verdict}" for verdict, count in verdicts.items()))
        return "\n".join(lines)

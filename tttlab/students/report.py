"""What a check found."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ..board import Board
from ..engine.counting import ignore_progress
from ..engine.options import Options
from ..engine.searching import count
from ..recording.recording import Recording
from ..support.wording import for_console

Verdict = Literal["correct", "wrong", "crashed", "unfinished", "unsupported"]
Proof = tuple[str, list[tuple[int, Board]]]  # A caption, and a line of play.

OUTCOMES = {1: "X wins", 0: "it is a draw", -1: "O wins"}
WRONG = "Wrong. This is the smallest board on which it fails."


@dataclass(repr=False)
class Report:
    """What `check` found.

    verdict      "correct", "wrong", "crashed", "unfinished", or "unsupported" if the program
                 does not say how to call it
    read_as      which function was called, and how its answers were read
    board        the smallest board on which it fails
    hint         the cause, if one is known, or what to do next
    cause        the cause in a few words, such as "missing line", or "" if none is known
    checked      how many unfinished positions were answered correctly before the check ended
    slower_wins  in how many of them it did not take the quickest win, which is no fault
    nodes        how many nodes it visits from X../.O./..X, or None if it could not be counted
    """

    verdict: Verdict
    headline: str
    board: Board | None = None
    hint: str = ""
    checked: int = 0
    slower_wins: int = 0
    read_as: str = ""
    nodes: int | None = None
    counted_from: Board | None = None
    said: str = ""
    right: str = ""
    where: str = ""  # The student's own line, after a crash or at the time limit.
    proofs: list[Proof] = field(default_factory=list)
    cause: str = ""
    recording: Recording | None = field(default=None, compare=False)  # For the stepper.

    def add_hint(self, sentence: str) -> None:
        self.hint = f"{self.hint} {sentence}".strip()

    @property
    def first_mistake(self) -> str:
        """The stepper's sentence for it, with the board that it speaks of."""
        step = self.recording and self.recording.narrator.first_mistake
        if not step or self.verdict != "wrong" or step.kind == "crash":
            return ""
        return f"The first mistake is at {step.at.position}. {step.text}"

    @property
    def work(self) -> str:
        """The node count, beside tttlab's own."""
        if self.counted_from is None:
            return ""
        if self.nodes is None:
            return "tttlab could not follow its search, so it has no node count."
        plain, pruned = (
            count(self.counted_from, Options(pruning=pruning), ignore_progress).nodes
            for pruning in (False, True)
        )
        return (
            f"From the test board {self.counted_from}, your code visits {self.nodes:,} nodes. "
            f"tttlab's minimax visits {plain:,} nodes, and its alpha-beta visits {pruned:,}."
        )

    def outcome(self, line: list[tuple[int, Board]]) -> str:
        return OUTCOMES[line[-1][1].score]

    def text(self) -> str:
        lines = [self.headline]
        if self.board:
            turn = "game over" if self.board.is_over else f"{self.board.to_move} to move"
            lines += [f"    {' '.join(row)}" for row in str(self.board).split("/")]
            lines[-1] += f"    {turn}"
        lines += [self.said, self.where, self.right]
        for caption, line in self.proofs:
            moves = ", ".join(f"{board.cells[move]} takes {move}" for move, board in line)
            lines.append(f"{caption}: {moves}, and {self.outcome(line)}.")
        lines += [self.first_mistake, self.hint, self.work]
        lines.append(self.read_as and f"What was tested: {self.read_as}.")
        return "\n".join(filter(None, lines))

    def __repr__(self) -> str:
        return for_console(self.text())

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"recording": None}  # A recording holds the student's live code.

    def _ipython_display_(self) -> None:
        from ..widgets.report import ReportPanel  # A script that reads the report needs no widget.

        ReportPanel(self).show()

"""play(): a game against the computer, against a student's program, or between two people."""

from functools import partial
from random import Random
from typing import Any

import traitlets

from ..board import Board
from ..engine.counting import OnProgress
from ..engine.solver import Solution, Solver
from ..opponent.match import ANALYSIS_SECONDS, Match, find_mistake
from ..opponent.players import LOOK_AHEAD, Decision, Style, decide
from ..position import SearchTooBigError
from ..support.checks import one_of, plain_seed, true_or_false
from .board_view import board_context, empty_board
from .panel import Checked, Panel
from .step_through import Stepper

SIDES = {"X": "X", "O": "O", "both": "Two people"}


def play(
    start: Any = None,
    *,
    human: str = "X",
    level: str = "impossible",
    pruning: bool = True,
    depth_weighting: bool = True,
    shuffle: bool = True,
    show_values: bool = False,
    seed: int | None = None,
    opponent: Any = None,
) -> "Game":
    """Opens a game. Everything but `seed` and `opponent` can also be changed on the board.

    start     the starting position: a Board, or anything that Board() reads
    human     "X", "O", or "both" for two people
    level     "easy", "medium", "hard" or "impossible"
    shuffle   let the computer try its moves in random order, so that games vary
    opponent  your own program to play against: whatever `check` takes, or a function from a
              Board to a move

    The game has the traits `board`, `level`, `pruning` and `depth_weighting`, which can be set,
    observed and linked. Setting `board` starts a game from there.

    >>> game = play(human="both")
    >>> game.board = "XX./OO./..."
    >>> game.board.to_move
    'X'
    """
    match = Match(Board(start), one_of("human", human, SIDES))
    style = Style(
        one_of("level", level, LOOK_AHEAD),
        true_or_false("pruning", pruning),
        true_or_false("depth_weighting", depth_weighting),
        true_or_false("shuffle", shuffle),
    )
    program = None
    if opponent is not None:
        from ..students import read

        program = read(opponent).as_opponent()
    return Game(
        match, style, true_or_false("show_values", show_values), Random(plain_seed(seed)), program
    )


class Game(Panel):
    template, description = "game.html", "Game: run this cell to play"

    board = Checked(
        allow_none=False, help="The position on the board. Setting it starts a game from there."
    )
    level = Checked(help='"easy", "medium", "hard" or "impossible".')
    pruning = Checked(help="Does the computer use alpha-beta?")
    depth_weighting = Checked(help="Does the computer prefer a quicker win?")

    def __init__(self, match: Match, style: Style, show_values: bool, dice: Random, program: Any):
        self.match, self.dice, self.program = match, dice, program
        self.shuffle, self.show_values = style.shuffle, show_values
        self.version = 0  # Goes out with each square, so that a click on an old board is ignored.
        self.explained: Decision | None = None
        super().__init__(
            level=style.level, pruning=style.pruning, depth_weighting=style.depth_weighting
        )
        with self.changing():
            self._moved()

    @traitlets.validate("board")
    def _check_board(self, proposal: Any) -> Board:
        if proposal.value is None:
            raise TypeError("board must be a position, not None. The empty one is Board().")
        return Board(proposal.value)

    @traitlets.validate("level")
    def _check_level(self, proposal: Any) -> str:
        return one_of("level", proposal.value, LOOK_AHEAD)

    @traitlets.validate("pruning", "depth_weighting")
    def _check_switch(self, proposal: Any) -> bool:
        return true_or_false(proposal.trait.name, proposal.value)

    @traitlets.observe("board")
    def _board_set(self, change: Any) -> None:
        with self.changing():
            if self.board != self.match.board:
                self.error = ""
                self.do_new(start=self.board)

    @traitlets.observe("level", "pruning", "depth_weighting")
    def _style_set(self, change: Any) -> None:
        if self.is_open:
            with self.changing():
                self._think()

    def context(self) -> dict[str, Any]:
        levels = {level: level.title() for level in LOOK_AHEAD}
        return board_context(self.match.board) | {"levels": levels, "sides": SIDES}

    def _moved(self) -> None:
        self.jobs.clear()
        self.version += 1
        self.values: dict[int, Solution] = {}
        self.remark, self.blunder = "", None
        if self.explained is not self.match.last_decision:
            self._explain(None)
        self._think()
        self._find_values()
        self.board = self.match.board  # Last, since an observer may raise.

    def _think(self) -> None:
        if not self.match.computers_turn:
            return
        # Each job has dice of its own, so that a cancelled one cannot disturb the next.
        board, dice = self.match.board, Random(self.dice.random())
        if self.program:
            think = partial(self.program.decide, board, dice)
        else:
            style = Style(self.level, self.pruning, self.depth_weighting, self.shuffle)
            think = partial(decide, board, style, dice)
        self.start("think", think, lambda decision: self._play(decision.move, decision))

    def _find_values(self) -> None:
        board = self.match.board

        def work(on_progress: OnProgress) -> dict[int, Solution]:
            try:
                return Solver(board, ANALYSIS_SECONDS, on_progress).move_values(board)
            except SearchTooBigError:
                raise ValueError(
                    "The exact values are out of reach until more is played."
                ) from None

        if self.show_values and self.match.humans_turn:
            self.start("values", work, lambda values: setattr(self, "values", values))

    def _play(self, move: int, decision: Decision | None = None) -> None:
        self.match.play(move, decision)
        self._moved()

    def _explain(self, decision: Decision | None) -> None:
        self.explained, stepper = decision, None
        if decision:
            title = f"Why {decision.board.to_move} took square {decision.move}"
            if decision.unseen_work:
                title += f" ({decision.unseen_work} are not drawn)"
            stepper = Stepper(decision.board, decision.options, title, program=decision.program)
            stepper.reveal()
        self.show_below(stepper)

    def do_square(self, value: str) -> None:
        square, version = map(int, value.split("@"))
        is_current = version == self.version and self.match.humans_turn
        if is_current and square in self.match.board.moves():
            self._play(square)

    def do_new(self, _: None = None, **changes: Any) -> None:
        self.match.restart(**changes)
        if self.program:
            self.program.new_game()
        self._moved()

    def do_undo(self, _: None) -> None:
        if self.match.can_undo:
            self.match.undo()
            self._moved()

    def do_human(self, human: str) -> None:
        self.do_new(human=one_of("human", human, SIDES))

    def do_size(self, size: str) -> None:
        self.do_new(start=empty_board(size))

    def do_k(self, k: str) -> None:
        self.do_new(start=Board(rows=self.board.rows, cols=self.board.cols, k=int(k)))

    def do_level(self, level: str) -> None:
        self.level = level

    def do_switch(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))

    def do_values(self, _: None) -> None:
        self.show_values, self.values = not self.show_values, {}
        self.jobs.pop("values", None)
        self._find_values()

    def do_why(self, _: None) -> None:
        self._explain(None if self.explained else self.match.last_decision)

    def do_review(self, _: None) -> None:
        def show(finding: Any) -> None:
            self.remark, self.blunder = finding

        if self.match.human_lost:
            self.start("review", partial(find_mistake, self.match.turns.copy()), show)

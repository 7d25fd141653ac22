"""play(): a game against the computer, against a student's program, or between two people."""

from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

import traitlets

from ..board import Board
from ..engine.options import can_weight
from ..engine.orders import list_moves
from ..notation import read_position
from ..opponent.analysis import find_mistake, values_of_moves
from ..opponent.match import Match
from ..opponent.players import LOOK_AHEAD, NO_MOVES, Decision, Style, decide
from ..opponent.sides import played, side_name, to_move
from ..position import Move, Position
from ..support.checks import one_of, plain_seed, true_or_false
from ..support.files import FilePath
from .board_view import empty_board, game_context
from .panel import Checked, Panel
from .saved_game import save_game
from .step_through import Stepper

SIDES = ("X", "O", "both")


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
    returns: str | None = None,
    scores_for: str | None = None,
    chance: bool = False,
) -> "Game":
    """Opens a game. All but `seed`, `opponent` and `chance` can also be changed on the board.

    start     the starting position: a Board, anything that Board() reads, or any other game's
    human     "X" (who is MAX), "O" (who is MIN), or "both" for two people
    level     "easy", "medium", "hard" or "impossible"
    shuffle   let the computer try its moves in random order, so that games vary
    opponent  your own program to play against: whatever `check` takes, or a function from a
              position to a move
    returns, scores_for   how to read its answers, as for `check`
    chance    that program assumes that O moves at random, so "Why this move?" shows averages

    The game has the traits `board`, `level`, `pruning` and `depth_weighting`, which can be set,
    observed and linked. Setting `board` starts a game from there. `save("game.html")` writes the
    3×3 game as a web page.

    >>> game = play(human="both")
    >>> game.board = "XX./OO./..."
    >>> game.board.to_move
    'X'
    """
    style = Style(
        one_of("level", level, LOOK_AHEAD),
        true_or_false("pruning", pruning),
        true_or_false("depth_weighting", depth_weighting),
        true_or_false("shuffle", shuffle),
    )
    start = Board() if start is None else read_position(start)
    match = Match(start, one_of("human", human, SIDES), style.level)
    true_or_false("chance", chance)
    program = None
    if opponent is not None:
        from ..students.opponent import StudentOpponent

        program = StudentOpponent(opponent, returns, scores_for)
    elif chance or returns or scores_for:
        raise ValueError(
            "chance, returns and scores_for describe your own program, so give opponent= too. "
            "To play against expectimax, use opponent=tttlab.algorithms.expectimax."
        )
    true_or_false("show_values", show_values)
    return Game(match, style, show_values, Random(plain_seed(seed)), program, chance)


def _choice(decision: Decision, program: Any = None) -> str:
    """Such as "O took square 4"."""
    position = decision.position
    chooser = program.chooser if program else side_name(position, to_move(position))
    return f"{chooser} {played(position, decision.move)}"


class Game(Panel):
    template, description = "game.html", "Game: run this cell to play"

    board = Checked(help="The position on the board. Setting it starts a game from there.")
    level = Checked(help='"easy", "medium", "hard" or "impossible".')
    pruning = Checked(help="Does the computer use alpha-beta?")
    depth_weighting = Checked(help="Does the computer prefer a quicker win?")

    def __init__(
        self,
        match: Match,
        style: Style,
        show_values: bool,
        random: Random,
        program: Any,
        chance: bool,
    ):
        self.match, self.random, self.program = match, random, program
        self.shuffle, self.show_values, self.chance = style.shuffle, show_values, chance
        # Each click says which version of the board was on the screen. It is ignored if the
        # computer has moved since then, or if the board has been replaced.
        self.version = self.oldest_clickable = 0
        self.explained: Decision | None = None
        self.failure = ""  # Why the computer made no move. It stays through other clicks.
        super().__init__(
            level=style.level, pruning=style.pruning, depth_weighting=style.depth_weighting
        )
        with self.changing():
            self._moved()

    def check_board(self, value: Any) -> Position:
        return read_position(value)

    def check_level(self, value: Any) -> str:
        return one_of("level", value, LOOK_AHEAD)

    def check_pruning(self, value: Any) -> bool:
        return true_or_false("pruning", value)

    def check_depth_weighting(self, value: Any) -> bool:
        return true_or_false("depth_weighting", value)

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
                self.match.level = self.level
                self._think()

    def context(self) -> dict[str, Any]:
        decision = self.match.last_decision
        has_no_moves = not self.match.board.is_over and not self.moves
        squares = self.moves if isinstance(self.match.board, Board) else []
        return self.position_context | {
            "is_saved": False,
            "values": dict(zip(squares, self.values, strict=False)),
            "can_weight": can_weight(self.match.board),
            "last_choice": _choice(decision, self.program) if decision else "",
            "problem": self.error or self.failure or (NO_MOVES if has_no_moves else ""),
        }

    def save(self, path: FilePath) -> None:
        """Writes the 3×3 game as one .html file, which needs no Python and no network.

        The page opens with a new game, at the present side and level.
        """
        if self.program:
            raise ValueError(
                "A game against your own program cannot be saved, because the page has no Python "
                "to run it. Leave out opponent=."
            )
        save_game(path, self.match, self.style, self.show_values)

    @property
    def style(self) -> Style:
        return Style(self.level, self.pruning, self.depth_weighting, self.shuffle)

    @property
    def is_stuck(self) -> bool:
        return self.match.computers_turn and "think" not in self.jobs

    def act(self, action: str, value: Any = None) -> None:
        if self.is_stuck:
            self.failure = self.failure or self.error
        super().act(action, value)

    def must_wait(self, action: str) -> bool:
        return action in ("why", "review") and "think" in self.jobs

    def _moved(self) -> None:
        self.jobs.clear()
        self.version += 1
        board = self.match.board
        self.moves = [] if board.is_over else list_moves(board)
        self.position_context = game_context(board)  # Kept, since a big tree makes it slow.
        self.values: list[Any] = []
        self.remark, self.blunder = "", None
        if self.explained is not self.match.last_decision:
            self._explain(None)
        self._think()
        self._find_values()
        self.board = board  # Last, since an observer may raise.

    def _think(self) -> None:
        self.failure = ""
        if not self.match.computers_turn:
            return
        # Each job has a generator of its own, so that a cancelled one cannot disturb the next.
        board, random = self.match.board, Random(self.random.random())
        if self.program:
            think = partial(self.program.decide, board, random)
        else:
            think = partial(decide, board, self.style, random)
        self.start("think", think, lambda decision: self._play(decision.move, decision))

    def _find_values(self) -> None:
        if self.show_values and self.match.humans_turn:
            work = partial(values_of_moves, self.match.board)
            self.start("values", work, lambda values: setattr(self, "values", values))

    def _play(self, move: Move, decision: Decision | None = None) -> None:
        self.match.play(move, decision)
        if decision:
            self.oldest_clickable = self.version + 1
        self._moved()

    def _explain(self, decision: Decision | None) -> None:
        self.explained, stepper = decision, None
        if decision:
            title = f"Why {_choice(decision)}"
            if decision.unseen_work:
                title += f" ({decision.unseen_work} are not drawn)"
            options = replace(decision.options, chance=self.chance)
            stepper = Stepper(decision.position, options, title, program=decision.program)
            stepper.reveal()
        self.show_below(stepper)

    def do_square(self, value: str) -> None:
        square, version = map(int, value.split("@"))
        if version >= self.oldest_clickable and self.match.humans_turn and square in self.moves:
            self._play(square)

    def do_move(self, value: str) -> None:
        """A move can be any object, so its button knows only its place in `moves()`."""
        place, version = map(int, value.split("@"))
        if version == self.version and self.match.humans_turn:
            self._play(self.moves[place])

    def do_new(self, _: None = None, **changes: Any) -> None:
        before = self.board
        self.match.restart(**changes)
        if "start" in changes:
            self.oldest_clickable = self.version + 1
        if self.program:
            self.program.new_game()
        self._moved()
        if not changes and self.board == before:  # A linked widget may have left this board since.
            same = {"name": "board", "old": before, "new": before}
            self.notify_change({"type": "change", "owner": self, **same})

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
        self.show_values, self.values = not self.show_values, []
        self.jobs.pop("values", None)
        self._find_values()

    def do_why(self, _: None) -> None:
        self._explain(None if self.explained else self.match.last_decision)

    def do_review(self, _: None) -> None:
        def show(finding: Any) -> None:
            self.remark, self.blunder = finding

        if self.match.human_lost:
            self.start("review", partial(find_mistake, self.match.turns.copy()), show)

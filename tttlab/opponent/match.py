"""A run of games at one board: the moves so far, undo, and the score."""

from collections import Counter
from dataclasses import dataclass

from ..position import Move, Position, require_position
from ..support.wording import number
from ..tree import Tree
from .players import LOOK_AHEAD, Decision
from .sides import side_name, to_move, winner

# Each starting position has a score for each level, and one for two people.
Result = tuple[Position, str, str]  # The start, the level or "both", and who won.


@dataclass(frozen=True)
class Turn:
    """A position, the move and perhaps the computer's decision that led to it, and the level."""

    board: Position
    move: Move = None
    decision: Decision | None = None
    level: str = "impossible"


class Match:
    def __init__(self, start: Position, human: str, level: str = "impossible") -> None:
        """`human` is "X", "O" or "both"."""
        self.human, self.level = human, level
        self.turns = [Turn(start)]
        self.results: Counter[Result] = Counter()  # Of the games before this one.

    @property
    def start(self) -> Position:
        return self.turns[0].board

    @property
    def board(self) -> Position:
        return self.turns[-1].board

    def player(self, side: str | None) -> str:
        if side is None:
            return "Draws"
        if self.human == "both":
            return side_name(self.board, side)
        return "You" if side == self.human else "Computer"

    @property
    def humans_turn(self) -> bool:
        return not self.board.is_over and self.human in (to_move(self.board), "both")

    @property
    def computers_turn(self) -> bool:
        return not self.board.is_over and not self.humans_turn

    @property
    def human_lost(self) -> bool:
        return winner(self.board) not in (None, self.human)

    @property
    def last_decision(self) -> Decision | None:
        return next((turn.decision for turn in reversed(self.turns) if turn.decision), None)

    @property
    def can_undo(self) -> bool:
        return any(turn.decision is None for turn in self.turns[1:])

    @property
    def scored_level(self) -> str:
        """The level whose score is shown. A game counts for the easiest level that played in it."""
        if self.board.is_over and self.level != self.turns[-1].level:
            return self.level  # It was chosen after this game, for the next one.
        return self._easiest(self.level)

    def _easiest(self, level: str) -> str:
        levels = [level] + [turn.level for turn in self.turns[1:]]
        return min(levels, key=list(LOOK_AHEAD).index)

    def _result(self, level: str, side: str | None) -> Result:
        return self.start, "both" if self.human == "both" else level, self.player(side)

    def _results_with_this_game(self) -> Counter[Result]:
        results = self.results.copy()
        if self.board.is_over and len(self.turns) > 1:
            results[self._result(self._easiest(self.turns[-1].level), winner(self.board))] += 1
        return results

    def score(self) -> dict[str, int]:
        sides = ("O", "X", None) if self.human == "O" else ("X", "O", None)
        results = self._results_with_this_game()
        return {self.player(side): results[self._result(self.scored_level, side)] for side in sides}

    def play(self, move: Move, decision: Decision | None = None) -> None:
        after = self.board.play(move)
        if after is None:
            raise ValueError("play() must return the new position, but it returned None.")
        require_position(after)
        self.turns.append(Turn(after, move, decision, self.level))

    def undo(self) -> None:
        """Takes back a person's last move, and any answer to it."""
        while self.can_undo:
            if self.turns.pop().decision is None:
                break

    def restart(self, start: Position | None = None, human: str | None = None) -> None:
        self.results = self._results_with_this_game()
        self.turns = [Turn(self.start if start is None else start)]
        self.human = human or self.human

    def status(self) -> str:
        if self.board.is_over:
            return self._ending()
        side = side_name(self.board, to_move(self.board))
        wording = {"You": f"Your turn ({side})", "Computer": "The computer is thinking…"}
        return wording.get(self.player(to_move(self.board)), f"{side}'s turn")

    def _ending(self) -> str:
        amount = f"MAX gets {number(self.board.score)}."
        if isinstance(self.board, Tree):
            return amount
        player = self.player(winner(self.board))
        wording = {"You": "You win!", "Computer": "The computer wins.", "Draws": "It is a draw."}
        ending = wording.get(player, f"{player} wins!")
        return ending if self.board.score in (-1, 0, 1) else f"{ending} {amount}"

"""A run of games at one board: the moves so far, undo, and the score."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from ..position import Move, Position, require_position
from ..support.wording import number
from ..tree import Tree
from .players import LOOK_AHEAD, Decision
from .sides import side_name, to_move, winner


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
        self.human, self.level, self.turns = human, level, [Turn(start)]
        # Each level has a score of its own, and so have games between two people.
        self.earlier_results: dict[str, Counter[str]] = defaultdict(Counter)

    @property
    def board(self) -> Position:
        return self.turns[-1].board

    def is_human(self, side: str) -> bool:
        return self.human in (side, "both")

    def player(self, side: str | None) -> str:
        if side is None:
            return "Draws"
        if self.human == "both":
            return side_name(self.board, side)
        return "You" if side == self.human else "Computer"

    @property
    def humans_turn(self) -> bool:
        return not self.board.is_over and self.is_human(to_move(self.board))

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

    def _table(self, level: str) -> str:
        return "both" if self.human == "both" else level

    def _results(self) -> dict[str, Counter[str]]:
        """The scores with this game's result, which counts for the easiest level that played."""
        results = defaultdict(Counter, {k: v.copy() for k, v in self.earlier_results.items()})
        if self.board.is_over and len(self.turns) > 1:
            easiest = min((turn.level for turn in self.turns[1:]), key=list(LOOK_AHEAD).index)
            results[self._table(easiest)][self.player(winner(self.board))] += 1
        return results

    def score(self) -> dict[str, int]:
        sides = ("O", "X") if self.human == "O" else ("X", "O")
        results = self._results()[self._table(self.level)]
        return {name: results[name] for name in map(self.player, (*sides, None))}

    def play(self, move: Move, decision: Decision | None = None) -> None:
        after = self.board.play(move)
        if after is None:
            raise ValueError("play() must return the new position, but it returned None.")
        require_position(after)
        self.turns.append(Turn(after, move, decision, self.level))

    def undo(self) -> None:
        """Takes back a person's last move, and any answer to it."""
        while self.can_undo:
            turn = self.turns.pop()
            if turn.decision is None:
                break

    def restart(self, start: Position | None = None, human: str | None = None) -> None:
        start = self.turns[0].board if start is None else start
        is_same_game = type(start) is type(self.board)
        self.earlier_results = self._results() if is_same_game else {}
        self.turns = [Turn(start)]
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

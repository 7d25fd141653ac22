"""Exact answers, fast. The textbook search is for reading; this one is for speed.

It is alpha-beta in negamax form: a score belongs to the side to move, and a win is worth
1 + the squares left empty. It only ever asks "is the score at least this much?", which prunes
harder than asking for the score, and it adds six ideas:

1. Bitboards. A position is the lines still open to each side, and a line is one int that
   holds the squares it still needs.
2. Forced moves. Take a win, block a threat, and give up against two threats.
3. Dead lines. A blocked line is dropped, and a square on no open line is never tried.
4. Hopeless lines (Erdős and Selfridge, 1973). Weigh a line that needs n squares as 2**-n.
   If the lines weigh less than 1 in all when the defender is to move, always taking the
   heaviest square keeps them below 1, and a finished line alone would weigh 1.
5. Move order. The square with the most weight through it, for either side, goes first.
6. A table of bounds, shared between mirror images in the opening, where that pays.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import inf

from ..board import Board
from ..board.grid import squares_in
from ..notation import read_as
from ..support.checks import seconds, sign
from ..support.progress import Progress
from .counting import OnProgress, TimeLimit, ignore_progress

TIME_LIMIT = 20.0
TABLE_CAP = 1_000_000  # Entries, about 150 MB. A full table is emptied.
SYMMETRY_MARKS = 4  # Later on, mirror images are too rare to be worth looking for.
WEIGHTS = [2.0**-needed for needed in range(101)]
NOT_SOLVED = (
    "This position was not solved in {:g} seconds. Play a few moves first, use a smaller board, "
    "raise time_limit=, or get an estimate from "
    "search(board, pruning=True, max_depth=3, evaluate=open_lines)."
)


@dataclass(frozen=True)
class Solution:
    """The result of best play.

    value  1 if X wins, -1 if O wins, and 0 for a draw
    plies  how many more moves the game lasts, counting both sides'
    move   a move that gets there, or None if the game is over
    """

    value: int
    plies: int
    move: int | None

    def __str__(self) -> str:
        if self.value == 0:
            return "draw"
        return f"{'X' if self.value > 0 else 'O'} wins in {self.plies}"


@lru_cache(maxsize=100_000)
def _urgency(line: int) -> int:
    """A line's weight on each of its squares, in 16 bits a square, so one addition adds all."""
    weight = 1 << max(0, 8 - line.bit_count())
    return sum(weight << 16 * square for square in squares_in(line))


class Solver:
    """Solves boards of one size with one table, until its time is up."""

    def __init__(
        self, board: Board, time_limit: float, on_progress: OnProgress = ignore_progress
    ) -> None:
        time_limit = seconds("time_limit", time_limit)
        self.clock = TimeLimit(time_limit, on_progress, NOT_SOLVED.format(time_limit))
        self.grid, self.nodes = board.grid, 0
        self.table: dict[int, tuple[int, int]] = {}

    def solve(self, board: Board) -> Solution:
        score = self.score(board)
        target = 1 - score if board.maximizing else 1 + score  # The other side must not reach it.
        moves = [move for move in self.grid.center_first if move in board.moves()]
        best = (move for move in moves if not self._board_reaches(board.play(move), target))
        return _solution(board, score, next(best, None))

    def score(self, board: Board) -> int:
        """The depth-weighted value for X."""
        if board.is_over:
            return board.score * (1 + board.moves_left)
        # Quick results are cheap to test, and can save a deep search for any win at all.
        empty = board.moves_left
        low, high, probes = -empty, empty, [1, 0, 4 - empty, empty - 2]
        while low < high:
            next_unknown = high if low > 0 else low + 1
            target = probes.pop() if probes else next_unknown
            if low < target <= high:
                if self._board_reaches(board, target):
                    low = target
                else:
                    high = target - 1
        return low if board.maximizing else -low

    def _board_reaches(self, board: Board, target: int) -> bool:
        if board.is_over:
            return -abs(self.score(board)) >= target
        me, them = (
            (board.x_mask, board.o_mask) if board.maximizing else (board.o_mask, board.x_mask)
        )
        mine = [line & ~me for line in self.grid.lines if not line & them]
        theirs = [line & ~them for line in self.grid.lines if not line & me]
        return self._reaches(me, them, mine, theirs, board.moves_left, target)

    def _reaches(
        self, me: int, them: int, mine: list[int], theirs: list[int], empty: int, target: int
    ) -> bool:
        """Can the side to move force a score of `target` or more?"""
        self.nodes += 1
        if self.nodes % 256 == 0:
            self._check_in()

        # Nobody wins sooner than by filling their shortest line.
        my_needs, their_needs = list(map(int.bit_count, mine)), list(map(int.bit_count, theirs))
        my_shortest, their_shortest = min(my_needs, default=99), min(their_needs, default=99)
        if my_shortest == 1:
            return empty >= target
        if max(0, empty + 2 - 2 * my_shortest) < target:
            return False
        if min(0, 2 * their_shortest - 1 - empty) >= target:
            return True
        if target <= 0 and sum([WEIGHTS[n] for n in their_needs]) < 1:
            return True

        size = self.grid.size
        opening = size - empty <= SYMMETRY_MARKS
        key = self.grid.canonical(me, them) if opening else me << size | them
        low, high = self.table.get(key, (-size, size))
        if not low < target <= high:
            return low >= target

        if their_shortest == 1:
            moves = list({line for line in theirs if line.bit_count() == 1})  # The blocks.
            if len(moves) > 1:
                return 1 - empty >= target
        else:
            total = sum(map(_urgency, mine)) + sum(map(_urgency, theirs))
            # Unpacks the sum into one number for each square.
            urgency = memoryview(total.to_bytes(2 * size, "little")).cast("H").tolist()
            ranked = sorted(range(size), key=urgency.__getitem__, reverse=True)
            moves = [1 << square for square in ranked if urgency[square]]

        for move in moves:
            advanced = [line & ~move for line in mine]
            unblocked = [line for line in theirs if not line & move]
            if not self._reaches(them, me | move, unblocked, advanced, empty - 1, 1 - target):
                self.table[key] = target, high
                return True
        self.table[key] = low, target - 1
        return False

    def _check_in(self) -> None:
        if len(self.table) > TABLE_CAP - 512:  # Leaves space for the entries until the next check.
            self.table.clear()
        self.clock(self.nodes)


class SolvedValues:
    """An evaluation function that asks the solver, so that a search of depth 1 is exact.

    `alpha` and `beta` are what is already proved of the root. Alpha-beta starts from them.
    """

    def __init__(self, solver: Solver, is_weighted: bool) -> None:
        self.solver, self.is_weighted = solver, is_weighted
        self.scores: dict[Board, int] = {}  # Kept, so that explaining a move needs no solving.
        self.alpha, self.beta = -inf, inf

    def __call__(self, board: Board) -> int:
        if board not in self.scores:
            self.scores[board] = self.solver.score(board)
        return self.scores[board] if self.is_weighted else sign(self.scores[board])


def _solution(board: Board, score: int, move: int | None) -> Solution:
    plies = board.moves_left + 1 - abs(score) if score else board.moves_left
    return Solution(sign(score), plies, move)


def solve(board: Board, *, time_limit: float = TIME_LIMIT) -> Solution:
    """The result with best play: the quickest win, against the longest defence.

    >>> solve(Board("X.X/OO./X.."))
    Solution(value=-1, plies=1, move=5)
    """
    board = read_as(Board, board)
    with Progress("Solving", "positions") as progress:
        return Solver(board, time_limit, progress.show).solve(board)


def move_values(board: Board, *, time_limit: float = TIME_LIMIT) -> dict[int, Solution]:
    """The exact result of each legal move. `plies` includes the move itself.

    >>> print(move_values(Board("X.X/OO./X.."))[1])
    O wins in 3
    """
    board = read_as(Board, board)
    with Progress("Solving", "positions") as progress:
        solver = Solver(board, time_limit, progress.show)
        scores = {move: solver.score(board.play(move)) for move in board.moves()}
    return {move: _solution(board, score, move) for move, score in scores.items()}

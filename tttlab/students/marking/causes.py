"""The causes that a report can name."""

from typing import NamedTuple


class Cause(NamedTuple):
    label: str  # For the tally of a class.
    text: str
    is_at_leaves: bool = False  # Does it give some finished game the wrong score?

    @property
    def likely(self) -> "Cause":
        return self._replace(text=f"Likely cause: {self.text}")


NO_CAUSE = Cause("", "")
SWAPPED = Cause(
    "max and min swapped",
    "max and min are swapped, or the scores have the wrong sign. The side whose wins score "
    "above 0 must take the highest value, and the other side the lowest.",
)
SAME_AIM = Cause(
    "both sides want the same",
    "both players want the same thing. One must take the highest value and the other the lowest. "
    "If you use one max for both on purpose, negate each child's value.",
)
NOT_FLIPPED = Cause(
    "flag not flipped",
    "both players want the same thing, because the flag that says who maximises is passed down "
    "unchanged. Flip it at each call.",
)
FIXED_FLAG = Cause(
    "turn assumed",
    "it assumes whose turn it is. If a flag says who maximises, start it from the board, and not "
    "from a fixed default.",
)
WRONG_SIGN = Cause(
    "win has the wrong sign",
    "one side's wins have the wrong sign. The two sides' must lie either side of a draw.",
    is_at_leaves=True,
)
WIN_IS_A_DRAW = Cause(
    "win scored as a draw",
    "one side's wins score the same as a draw. The two sides' must lie either side of a draw.",
    is_at_leaves=True,
)
DRAW_IS_NOT_ZERO = Cause(
    "draw scored as a win",
    "a draw is scored as a win for one side. A draw should score 0.",
    is_at_leaves=True,
)
DRAW_HAS_DEPTH = Cause(
    "depth taken off a draw",
    "the depth is taken off a draw's score too, as in score * 10 - depth. A draw should score 0, "
    "and the depth should only bring a win nearer to 0.",
    is_at_leaves=True,
)
DRAW_FIRST = Cause(
    "draw tested before win",
    "it tests for a draw before a win, so a win on the last square scores as a draw. "
    "Look for a line first, and for a full board after that.",
    is_at_leaves=True,
)
STARTS_AT_ZERO = Cause(
    "best starts at 0",
    "the best score starts at 0, so a move that is worth less than that is never taken. "
    "Start at -inf when maximising and at inf when minimising.",
)
STARTS_UNBEATABLE = Cause(
    "best starts at the wrong infinity",
    "the best score starts at the wrong infinity, so no move can beat it. "
    "Start at -inf when maximising and at inf when minimising.",
)
INFINITE_WINS = Cause(
    "no move when all lose",
    "when every move loses, no move beats the starting score, so none is chosen. Start lower "
    "than the worst score, or start with the first move.",
)
EARLY_RETURN = Cause(
    "return inside the loop",
    "it tries only one move. It must loop over them all, and return after the loop.",
)
CUTS_AT_ONCE = Cause(
    "wrong cutoff test",
    "it breaks out of the loop after one move. Check the cutoff test, and that alpha and beta are "
    "not shared between the calls.",
)
KEEPS_LAST = Cause(
    "keeps the last value",
    "it keeps the last move's value. Compare each value with the best so far.",
)
ZERO_IS_FALSE = Cause(
    "0 taken for no value",
    "`if not best` takes a draw's 0 for no value yet. Test `best is None` instead.",
)
MOVE_FOR_SCORE = Cause(
    "move returned for a score",
    "it returns a move where a score is needed. The recursion compares values: return the value, "
    "or (value, move), and unpack it.",
)
NO_DRAW_CASE = Cause(
    "no base case for a draw",
    "the base case misses a full board. Before trying any move, return 0 if no square is empty.",
    is_at_leaves=True,
)
NO_BASE_CASE = Cause(
    "no base case",
    "it has no base case, or one that misses some finished games. Before trying any move, return "
    "the score if somebody has won or the board is full.",
    is_at_leaves=True,
)
ROOT_TIES = Cause(
    "tie with a bound",
    "it picks among tied moves at the root after pruning. A pruned move's score is only a bound, "
    "so the tie may be false: replace the best move only when a score is strictly better.",
)
CACHED_BOUNDS = Cause(
    "bounds cached as values",
    "it caches bounds as if they were values. After a cut, alpha-beta's score is only a bound: "
    "store which kind it is, or cache exact scores only.",
)
SHARED_BOUNDS = Cause(
    "alpha and beta shared",
    "alpha and beta are shared between all the calls. Each call needs its own copies, which it "
    "hands down and never back up.",
)

REMEMBERS = Cause(
    "remembers too much",
    "It gets this board right when it is asked first, and wrong after other boards, so something "
    "that it remembers is at fault: a variable that is not reset, or a cache. After a cut, "
    "alpha-beta's score is only a bound.",
)
CALLS_ITSELF = Cause(
    "endless recursion",
    "It never stops calling itself. Check the base case, and that each call is on the board after "
    "the move.",
)
NOT_TAKEN_BACK = Cause(
    "move not taken back",
    "A move is not taken back, so the next one lands on top of it. Undo each move after its "
    "call, or make it on a copy that has a name of its own.",
)
MOVES_TWICE = Cause(
    "one side moves twice",
    "One side moves twice in a row. Check the mark, and the turn passed down.",
)
PLAYS_ON = Cause(
    "plays on after a win",
    "It plays on after a win, so its base case misses some finished games. Check that it "
    "tests all eight lines, for both sides, before it tries a move.",
)
ONLY_NONE = Cause(
    "returns nothing",
    "It returns nothing but None. Is it written yet, and does every path end in a return?",
)
LEAFS_MOVE = Cause(
    "move is always None",
    "The move that it returns is always None. If it passes on a child's (value, move), "
    "that is the leaf's move: pair the value with the move that this call tried.",
)
SCORE_FOR_MOVE = Cause("score returned for a move", "It returns a score where a move is needed.")
NEVER_LEGAL = Cause(
    "no legal move", "It never returns a legal move. Return the move alone, counting from 0."
)


def missing_lines(lines: list[tuple[int, ...]]) -> Cause:
    names = " and ".join("-".join(map(str, line)) for line in lines)
    text = f"a line is missing from the win test, which overlooks the squares {names}."
    return Cause("missing line", text, is_at_leaves=True)


def short_sighted(moves: str) -> Cause:
    text = f"it does not look far enough. It answers as a search {moves} deep would."
    return Cause("does not look far enough", text)

"""The choices that a student makes in writing a program."""

from dataclasses import dataclass
from random import Random

LETTERS = [("X", "O", " "), ("X", "O", "-"), ("x", "o", "."), ("X", "O", "_")]
NUMBERS = [(1, -1, 0), (-1, 1, 0), (1, 2, 0)]
OTHERS = [("X", "O", None), ("X", "O", ""), ("X", "O", 0)]

SYNONYMS = {  # For the names in the templates.
    "minimax": ["minimax", "minimax", "mini_max", "search", "alphabeta", "solve"],
    "max_value": ["max_value", "maximize", "max_play"],
    "min_value": ["min_value", "minimize", "min_play"],
    "best_move": ["best_move", "find_best_move", "computer_move", "ai_turn", "getBestMove"],
    "winner": ["winner", "check_winner", "get_winner"],
    "has_won": ["has_won", "check_win", "is_winner"],
    "outcome": ["outcome", "evaluate", "utility"],
    "moves": ["available_moves", "empty_cells", "get_moves"],
    "other": ["other", "opponent", "switch"],
    "whose_turn": ["whose_turn", "current_player"],
    "place": ["place", "make_move"],
    "take_back": ["take_back", "undo_move"],
    "board": ["board", "board", "state", "grid", "b"],
    "player": ["player", "turn", "mark"],
    "maximizing": ["maximizing", "is_max", "isMaximizing"],
    "depth": ["depth", "depth", "level"],
    "alpha": ["alpha"],
    "beta": ["beta"],
    "filled": ["filled", "move_count", "turns"],
    "free": ["free", "remaining", "open_squares"],
    "cache": ["cache", "memo", "table"],
    "best": ["best", "best_score", "bestVal"],
    "score": ["score", "value", "val"],
    "Game": ["Game", "TicTacToe"],
}


@dataclass(frozen=True)
class Style:
    container: str  # list, ten cells, dict, rows, array, string or tuple
    symbols: tuple[object, object, object]  # The first player's, the second's, and no mark.
    has_constants: bool  # Are the symbols given names?
    home: str  # The board is an argument, a global or an attribute.
    tally: str  # Kept beside the board: a counter, a free list, or "".
    copies: bool  # Or else it takes each move back.
    win_test: str  # winner, any line or spelled out
    form: str  # flag, player, counted turn, negamax or pair
    high: str  # Whose wins score above 0. In negamax it is the side to move.
    win: int
    has_outcome: bool  # Does a function of its own score the finished games?
    depth: str  # up, down from 9, down from free, or ""
    is_weighted: bool  # Do quicker wins score more?
    infinity: str
    prunes: bool
    cache: str  # dict, lru_cache or ""
    answer: str  # value, value first, move first or dict
    side: str  # The computer plays X, O, either, or "" if there is only a search.
    picker: str  # It returns its move, plays it, or "" if there is none.
    game_loop: str  # It is guarded by __name__, bare, or "".
    buggy_aim: str  # Where there are two loops, the one that gets the bug: max or min.
    names: dict[str, str]

    @property
    def squares(self) -> list[object]:
        """What the program calls each square, in reading order."""
        if self.container in ("rows", "array"):
            return [divmod(square, 3) for square in range(9)]
        return list(range(1, 10) if self.container in ("ten cells", "dict") else range(9))


def random_style(random: Random) -> Style:
    def pick(*choices):
        return random.choice(choices)

    def chance(share):
        return random.random() < share

    container = pick(*["list", "rows"] * 4, "ten cells", "dict", "array", "string", "tuple")
    is_frozen = container in ("string", "tuple")
    symbols = {"string": LETTERS, "array": NUMBERS}.get(container, LETTERS + NUMBERS + OTHERS)
    home = "argument" if is_frozen else pick("argument", "argument", "global", "attribute")
    copies = is_frozen or (home != "global" and chance(0.3))
    tally = pick("", "", "", "", "counter", "free list")
    form = pick("flag", "flag", "player", "counted turn", "negamax", "pair")
    depth = pick("", "", "", "up", "up", "down from 9", "down from free")
    # A search that neither prunes nor caches takes ten times as long to judge, so few are made.
    cache = "dict" if container == "array" or chance(0.45) else ""
    if cache and is_frozen and tally != "free list" and chance(0.5):
        cache = "lru_cache"
    answer = pick("value", "value", "value", "value", "value first", "move first", "dict")
    side = pick("X", "O", "O", "either", "either", "")
    can_play = home != "argument" or not (is_frozen or tally)
    picker = "plays" if can_play and chance(0.25) else "returns"
    if not side or (answer != "value" and chance(0.5)):
        picker = ""
    return Style(
        container=container,
        symbols=pick(*symbols),
        has_constants=chance(0.5),
        home=home,
        tally=tally,
        copies=copies,
        win_test=pick("winner", "winner", "any line", "spelled out"),
        form=form,
        high=side if side in ("X", "O") and chance(0.7) else pick("X", "X", "O"),
        win=pick(10, 100) if depth else pick(1, 1, 10),
        has_outcome=form == "pair" or (form != "negamax" and chance(0.3)),
        depth=depth,
        is_weighted=bool(depth) and chance(0.6),
        infinity=pick("math.inf", "math.inf", 'float("inf")', "1000"),
        prunes=chance(0.35 if cache else 0.93),
        cache=cache,
        answer=answer,
        side=side,
        picker=picker,
        game_loop=pick("guarded", "guarded", "bare", "") if side else "",
        buggy_aim=pick("max", "min") if form in ("flag", "pair") else "",
        names=_meaningless_names(random) if chance(0.2) else _ordinary_names(random),
    )


def _ordinary_names(random: Random) -> dict[str, str]:
    names = {name: random.choice(synonyms) for name, synonyms in SYNONYMS.items()}
    partner = SYNONYMS["max_value"].index(names["max_value"])
    return names | {"min_value": SYNONYMS["min_value"][partner]}


def _meaningless_names(random: Random) -> dict[str, str]:
    names = [letter + digit for letter in "fghkpqtuvwz" for digit in "123"]
    return dict(zip(SYNONYMS, random.sample(names, len(SYNONYMS)), strict=True))

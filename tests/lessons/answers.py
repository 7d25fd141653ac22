"""Answers to try in each lesson's exercises, besides the printed solution.

For each exercise, in order, there is a dict from an answer to words that the reply must have.
An answer is code, or a pair (old, new) that changes the printed solution. The wrong answers
include the mistakes that the exercise's hint invites.
"""

RIGHT = "✓ Right!"
IS_TEXT = "no quotation marks"

CACHE_ONLY = """
table = {}
def my_alphabeta(board):
    if board.is_over:
        return board.score
    if board not in table:
        values = [my_alphabeta(board.play(move)) for move in board.moves()]
        table[board] = max(values) if board.maximizing else min(values)
    return table[board]
"""
LIBRARY_CACHE_ONLY = """
from functools import cache
@cache
def my_alphabeta(board):
    values = [my_alphabeta(board.play(move)) for move in board.moves()] or [board.score]
    return max(values) if board.maximizing else min(values)
"""
PARENTS_BOUND_ONLY = "*((alpha, inf) if board.maximizing else (-inf, beta))"
FAIL_HARD_WITHOUT_TIES = """
def my_alphabeta(board, alpha=-inf, beta=inf):
    if board.is_over:
        return board.score
    for move in board.moves():
        value = my_alphabeta(board.play(move), alpha, beta)
        if board.maximizing:
            if value > beta:
                return beta
            alpha = max(alpha, value)
        else:
            if value < alpha:
                return alpha
            beta = min(beta, value)
    return alpha if board.maximizing else beta
"""
WINS_FROM_CELLS = """
def winning_moves(board):
    for line in ["012", "345", "678", "036", "147", "258", "048", "246"]:
        marks = [board.cells[int(square)] for square in line]
        if marks.count(board.to_move) == 2 and "." in marks:
            yield int(line[marks.index(".")])
"""
WEIGHT_BY_LINES = """
def my_evaluation(board):
    lines = [3, 4, 3, 4, 3, 4, 6, 6, 6, 4, 3, 6, 8, 6, 3, 4, 6, 6, 6, 4, 3, 4, 3, 4, 3]
    return sum(n * {"X": 1, "O": -1, ".": 0}[mark] for n, mark in zip(lines, board.cells)) / 200
"""
MIX = "care * min(values) + (1 - care) * sum(values) / len(values)"
CACHE_WITH_TEST = """
def remembering(board, table):
    if board.is_over:
        return board.score
    if {}:
        return table[board]
    values = [remembering(board.play(move), table) for move in board.moves()]
    table[board] = max(values) if board.maximizing else min(values)
    return table[board]
"""
CACHE_OF_CHILDREN = """
def remembering(board, table):
    children = [board.play(move) for move in board.moves()]
    for child in children:
        if child not in table:
            table[child] = remembering(child, table)
    choose = max if board.maximizing else min
    return choose((table[child] for child in children), default=board.score)
"""

ANSWERS = {
    "00": [],
    "01": [
        {
            "def winning_moves(board): return board.moves()": "but the wins are",
            (".winner", ".is_over"): "but the wins are",
            (".winner", ".winner == 'X'"): "but the wins are",
            (".winner]", ".winner][:1]"): "but the wins are",
            (".winner]", ".winner] or None"): "should return a list",
            ("board.moves()", "board.moves()[::-1]"): RIGHT,
            WINS_FROM_CELLS: RIGHT,
        },
        {
            "fork = 2": "two lines",
            "fork = 5": "two lines",
            "fork = 7": "two lines",
            "fork = 0": "taken",
            "fork = [3, 6]": "one square",
            "fork = '6'": "as a number",
            "fork = 3": RIGHT,
        },
    ],
    "02": [
        {
            "value = 12": "Start at the bottom",
            "value = 5": "Start at the bottom",
            "value = '6'": IS_TEXT,
            "value = minimax(deeper)": "not a number",
            "value = 6.0": RIGHT,
        },
        {
            ("not maximizing", "maximizing"): "but should be",
            ("not maximizing", "False"): "but should be",
            ("not maximizing", "True"): "but should be",
            ("min(", "max("): "but should be",
            ("min(values)", "-max(values)"): "but should be",
            ("min(values)", "min(values[:2])"): "but should be",
            ("not maximizing", "1 - maximizing"): RIGHT,
        },
        {
            "numbers = [6, 7, 8, 9]": "in terms of x",
            "numbers = [5, 6]": "in terms of x",
            "numbers = range(5, 11)": "in terms of x",
            "numbers = 5": "Give a list",
            "numbers = 'x >= 5'": "Give a list",
            "numbers = range(5, 10)": RIGHT,
            "numbers = 9, 8, 7, 6, 5": RIGHT,
        },
    ],
    "03": [
        {
            ("(1 + board.moves_left)", "board.moves_left"): "weighted score is",
            ("(1 + board.moves_left)", "1 + board.moves_left"): "weighted score is",
            ("board.score * (1 +", "(board.score +"): "weighted score is",
            ("1 + board.moves_left", "10.0 - (9 - board.cells.count('.'))"): RIGHT,
        },
        {
            "answer = (-11, 5)": "Which does O prefer",
            "answer = (-13, 5)": "Which does O prefer",
            "answer = (1, -13)": "the value first",
            "answer = ('-13', '1')": IS_TEXT,
            "answer = [-13, 1]": RIGHT,
        },
    ],
    "04": [
        {
            "skipped = [1, 4]": "When can a MIN node stop",
            "skipped = [7, 1]": "When can",
            "skipped = [4, 9, 3, 7, 1]": "When can",
            "skipped = ['9', '7', '1']": IS_TEXT,
            "skipped = {1, 7, 9}": RIGHT,
        },
        {
            "possible = [4]": "Could it lower",
            "possible = [1]": "Could it lower",
            "possible = [4, 6, 8]": "Could it lower",
            "possible = (4, 1)": RIGHT,
        },
        {
            "numbers = [0, 1, 2, 3, 4]": "α = β is a cutoff too",
            "numbers = [0, 1, 2, 3]": "Which α",
            "numbers = [5]": "Which α",
            "numbers = []": "Which α",
            "numbers = range(6)": RIGHT,
        },
    ],
    "05": [
        {
            "order = 'best-first'": "Give a list",
            "order = 48623517": "Give a list",
            "order = {4, 8, 6, 2}": "in order",
            "order = [8, 7]": "Which square lies",
            "order = [4]": "Which square lies",
            "order = [4, 4]": "twice",
            "order = 4, 2, 8, 6": RIGHT,
            "order = [4, 8, 6, 2, 3, 5, 1, 7]": RIGHT,
        },
        {
            "reordered = [[1, 6, 9], [4, 7, 8], [2, 3, 5]]": "Fewer leaves",
            "reordered = [[8, 7, 4], [9, 6, 1], [5, 3, 2]]": "Fewer leaves",
            "reordered = editor.position": "Fewer leaves",
            "reordered = [[9, 8, 7], [1, 6, 4], [2, 3, 5]]": "the same three groups",
            "reordered = [[4, 7, 8], [1, 6, 9, 9], [2, 3, 5]]": "the same three groups",
            "reordered = Tree([[2, 3, 5], [9, 1, 6], [8, 7, 4]], False)": "MAX must move first",
            "editor.position = Tree([[8, 7, 4], [3, 5, 2], [1, 9, 6]])\n"
            "reordered = editor.position": RIGHT,
            "reordered = (7, 4, 8), (1, 9, 6), (3, 2, 5)": RIGHT,
        },
    ],
    "06": [
        {
            "leaves = 4": "α = β is not a cutoff",
            "leaves = 7": "Write down α and β",
            "leaves = '6'": IS_TEXT,
            "leaves = [5, 6, 5, 5, 1, 4]": "not a number",
        },
        {
            "pairs = [[6, 5], [4, 3], [2, 1]]": "has a cutoff",
            "pairs = [[2, 3], [4, 5], [1, 6]]": "has a cutoff",
            "pairs = [[1, 2], [3, 4], [5, 5]]": "1 to 6 once",
            "pairs = [1, 2, 3, 4, 5, 6]": "three pairs",
            "pairs = (4, 3), (5, 1), (6, 2)": RIGHT,
            "pairs = Tree([[2, 1], [4, 3], [6, 5]])": RIGHT,
        },
        {
            "evaluated = [9, 3, 2, 4, 1, 8]": "Begin at the leaf 6",
            "evaluated = [2, 4, 5, 6, 8]": "Begin",
            "evaluated = [6, 5, 8, 4]": "Begin",
            "evaluated = [6, 5, 8, 4, 2, 3]": "Begin",
            "evaluated = {6, 5, 8, 4, 2}": "The order matters",
            "evaluated = 6, 5, 8, 4, 2": RIGHT,
        },
    ],
    "07": [
        {
            ("min(", "max("): "Wrong.",
            ("-inf if board.maximizing else inf", "0"): "Wrong.",
            ("        best = max", "        return max"): "Wrong.",
        },
        {
            CACHE_ONLY: "Remove the cache",
            LIBRARY_CACHE_ONLY: "Remove the cache",
            ("alpha >= beta", "False"): "never skips a move",
            ("alpha >= beta", "alpha <= beta"): "Wrong.",
            ("alpha = max(alpha, best)", "alpha = best"): "misses a cutoff",
            ("beta = min(beta, best)", "beta = best"): "misses a cutoff",
            ("alpha >= beta", "board.maximizing and alpha >= beta"): "misses a cutoff",
            ("alpha >= beta", "best == (1 if board.maximizing else -1)"): "misses a cutoff",
            ("(move), alpha, beta)", f"(move), {PARENTS_BOUND_ONLY})"): "misses a cutoff",
            ("alpha >= beta", "alpha > beta"): RIGHT,
            ("alpha=-inf, beta=inf", "alpha=-1, beta=1"): RIGHT,
            ("board.score", "{'X': 1, 'O': -1, None: 0}[board.winner]"): RIGHT,
            FAIL_HARD_WITHOUT_TIES: RIGHT,
            ("board.moves()", "board.moves()[::-1]"): RIGHT,
        },
        {
            ('.replace(".", " ")', ""): "but it should pass",
            ("not position.maximizing", "position.maximizing"): "but it should pass",
            ("not position.maximizing", "True"): "but it should pass",
            ("return their_minimax(squares, is_o)", "return search(position).value"): "unchanged",
            ('squares[square] = " "', "pass"): "Your adapter is right",
            ("-inf if is_o else inf", "0"): "Fix the first mistake",
        },
        {
            "answer = ('B', 0)": "At each MIN node",
            "answer = ('D', 3)": "At each MIN node",
            "answer = ('D', '0')": "Give a pair",
            "answer = (0, 'D')": "Give a pair",
            "answer = ['d', 0]": RIGHT,
        },
    ],
    "08": [
        {
            ("depth - 1", "depth"): "but it should return",
            ("depth - 1", "depth - 2"): "but it should return",
            ("depth == 0", "depth == 1"): "with depth 0",
            ("depth == 0", "depth < 0"): "but it should return",
            ("open_lines(board)", "board.score"): "but it should return",
            ("open_lines(board)", "None"): "not a number",
            ("if board.is_over", "if board.is_over and depth"): "XXX/OO./... with depth 0",
            ("open_lines(board)", "open_lines(board) + 0.7 - 0.7"): RIGHT,
        },
        {
            "def my_evaluation(board): return board.cells.count('X')": "between −1 and 1",
            "my_evaluation = open_lines": "Give more weight",
            ("total / 50", "total"): "between −1 and 1",
            ("total / 50", "-total / 50"): "Your function wins 1 of 20",
            WEIGHT_BY_LINES: RIGHT,
        },
        {
            ("-1 if self.maximizing else 1", "1 if self.maximizing else -1"): "has lost",
            ("-1 if self.maximizing else 1", "-1"): "has lost",
            ("not self.maximizing", "self.maximizing"): "the other player must move",
            ("not self.maximizing", "False"): "the other player must move",
            (" if take <= self.stones", ""): "but yours are [1, 2, 3]",
            ("take <= self.stones", "take < self.stones"): "but yours are []",
            ("self.stones == 0", "self.stones <= 1"): "is not over",
            ("self.stones - take", "self.stones - 1"): "Taking 2 of 2 leaves 0",
            (
                "[take for take in [1, 2, 3] if take <= self.stones]",
                "range(min(3, self.stones), 0, -1)",
            ): RIGHT,
        },
        {
            "values = [3, 2, 4]": "O chooses the reply",
            "values = [1, -1, -2]": "O chooses the reply",
            "values = -1, -2, 1": RIGHT,
        },
    ],
    "09": [
        {
            ("care * min", "care * max"): "but it should return",
            (
                MIX,
                "care * minimax(position)[0] + (1 - care) * expectimax(position)",
            ): "should return",
            (MIX, "care * min(values) + (1 - care) * expectimax(position)"): "should return",
            ("care * min(values)", "care * minimax(position)[0]"): "should return",
            ("care * min(values)", "care * values[minimax(position)[1]]"): "should return",
            (MIX, "(1 - care) * min(values) + care * sum(values) / len(values)"): "should return",
            (MIX, "min(values) if care > 0.5 else sum(values) / len(values)"): "should return",
            ("sum(values) / len(values)", "(min(values) + max(values)) / 2"): "should return",
            (MIX, "min(values) + (1 - care) * (sum(values) / len(values) - min(values))"): RIGHT,
        },
        {
            "numbers = [2, 3]": "For each method",
            "numbers = [1, 2, 3, 4]": "For each method",
            "numbers = [2, 3, 4, 5]": "For each method",
            "numbers = range(4, 1, -1)": RIGHT,
        },
    ],
    "10": [
        {
            ("if board not in table", "if True"): "times",
            ("board.play(move), table", "board.play(move), {}"): "times",
            ("max(values) if board.maximizing else min(values)", "values[-1]"): "should return",
            CACHE_WITH_TEST.format("table.get(board)"): "The value of that board is 0",
            CACHE_WITH_TEST.format("board in table and board.maximizing"): "times",
            CACHE_WITH_TEST.format("table.get(board) is not None"): RIGHT,
            CACHE_OF_CHILDREN: RIGHT,
        },
        {
            "ways = 24 * 6": "A game stops",
            "ways = 6 * 6": "Count the orders",
            "ways = '108'": IS_TEXT,
            "ways = 144 * 3 / 4": RIGHT,
        },
    ],
}

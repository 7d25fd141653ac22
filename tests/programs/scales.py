"""Correct functions on a Board, each with a scale or a style of its own."""

from functools import wraps
from math import inf

from tttlab import open_lines


def pick(board):
    return max if board.maximizing else min


def ten_less_depth(board, depth=0):
    if board.is_over:
        return {"X": 10 - depth, "O": depth - 10, None: 0}[board.winner], None
    options = [(ten_less_depth(board.play(m), depth + 1)[0], m) for m in board.moves()]
    return pick(board)(options, key=lambda option: option[0])


def o_maximises(board):
    if board.is_over:
        return -board.score
    return (min if board.maximizing else max)(o_maximises(board.play(m)) for m in board.moves())


def for_the_last_mover(board):
    if board.is_over:
        return abs(board.score)
    return -max(for_the_last_mover(board.play(move)) for move in board.moves())


def half_for_a_draw(board):
    if board.is_over:
        return (board.score + 1) / 2
    return pick(board)(half_for_a_draw(board.play(move)) for move in board.moves())


def fades(board):
    if board.is_over:
        return 10 * board.score
    best = pick(board)(fades(board.play(move)) for move in board.moves())
    return best - (best > 0) + (best < 0)


def discounts(board):
    if board.is_over:
        return board.score
    return 0.9 * pick(board)(discounts(board.play(move)) for move in board.moves())


def fails_hard(board, low=-inf, high=inf):
    if board.is_over:
        return board.score
    for move in board.moves():
        value = fails_hard(board.play(move), low, high)
        low, high = (max(low, value), high) if board.maximizing else (low, min(high, value))
        if low >= high:
            return high if board.maximizing else low
    return low if board.maximizing else high


def null_windows(board, alpha=-2, beta=2):
    if board.is_over:
        return -abs(board.score)
    for tried, move in enumerate(board.moves()):
        child = board.play(move)
        if tried == 0 or alpha < -null_windows(child, -alpha - 1, -alpha):
            alpha = max(alpha, -null_windows(child, -beta, -alpha))
        if alpha >= beta:
            return beta
    return alpha


def looks_two_ahead(board, depth=2, alpha=-inf, beta=inf):
    if depth == 0:
        return board.score or open_lines(board)
    if board.is_over:
        return board.score
    best = -inf if board.maximizing else inf
    for move in board.moves():
        best = pick(board)(best, looks_two_ahead(board.play(move), depth - 1, alpha, beta))
        alpha, beta = (max(alpha, best), beta) if board.maximizing else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best


def deepens(board):
    return [looks_two_ahead(board, depth) for depth in (1, 2, 3)][-1]


def sorts_moves(board, alpha=-inf, beta=inf):
    if board.is_over:
        return board.score
    best = -inf if board.maximizing else inf
    moves = sorted(board.moves(), key=lambda m: board.play(m).score, reverse=board.maximizing)
    for move in moves:
        best = pick(board)(best, sorts_moves(board.play(move), alpha, beta))
        alpha, beta = (max(alpha, best), beta) if board.maximizing else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best


def takes_a_win_first(board):
    children = [board.play(move) for move in board.moves()]
    if board.is_over or any(child.winner for child in children):
        return board.score or (0 if board.is_over else 1 if board.maximizing else -1)
    return pick(board)(map(takes_a_win_first, children))


def scores_leaves_itself(board):
    values = []
    for move in board.moves():
        child = board.play(move)
        values.append(child.score if child.is_over else scores_leaves_itself(child))
    return pick(board)(values)


def asks_twice(board):
    if board.is_over:
        return board.score
    best = pick(board)(board.moves(), key=lambda move: asks_twice(board.play(move)))
    return asks_twice(board.play(best))


def value_of_move(board, move):
    child = board.play(move)
    if child.is_over:
        return child.score
    return pick(child)(value_of_move(child, reply) for reply in child.moves())


def plays_inside_the_call(board):
    return pick(board)(value_of_move(board, move) for move in board.moves())


def move_comes_first(board):
    if board.is_over:
        return None, board.score
    options = [(move, move_comes_first(board.play(move))[1]) for move in board.moves()]
    return pick(board)(options, key=lambda option: option[1])


def best_move(board):
    return pick(board)(board.moves(), key=lambda move: fades(board.play(move)))


def move_at_the_root(board, depth=0):
    if board.is_over:
        return board.score
    values = {move: move_at_the_root(board.play(move), depth + 1) for move in board.moves()}
    best_move = pick(board)(values, key=values.get)
    return values[best_move] if depth else best_move


def logged(function):
    @wraps(function)
    def wrapper(*arguments):
        return function(*arguments)

    return wrapper


@logged
def decorated(board):
    if board.is_over:
        return board.score
    return pick(board)([decorated(board.play(move)) for move in board.moves()])


def with_a_memo(board):
    memo = {}

    def value(position):
        if position in memo:
            return memo[position]
        values = [value(position.play(move)) for move in position.moves()]
        memo[position] = pick(position)(values, default=position.score)
        return memo[position]

    return value(board)


def averages(position):
    if position.is_over:
        return position.score
    values = [averages(position.play(move)) for move in position.moves()]
    return max(values) if position.maximizing else sum(values) / len(values)


PERFECT = [
    *(ten_less_depth, o_maximises, for_the_last_mover, half_for_a_draw, fades, discounts),
    *(fails_hard, null_windows, sorts_moves, takes_a_win_first, scores_leaves_itself),
    *(plays_inside_the_call, move_comes_first, best_move, move_at_the_root, decorated, with_a_memo),
]

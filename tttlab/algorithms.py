"""The textbook searches. These same functions are run, counted and shown in the stepper.

Each returns (value, move): what the position is worth to MAX, and the first move that gets it.
Only `negamax` differs: its value is what the position is worth to the side that is to move.

`alphabeta`, `max_value` with `min_value`, `fail_hard_alphabeta` and `negamax` are the forms in
which books print alpha-beta. They visit the same nodes, and differ in what a node returns.
`max_value`, `min_value` and `negamax` need a game in which the two sides take turns.

The lines are short so that they fit beside the tree on a projector.
"""

from math import inf

from .position import Move, Position
from .support.averages import average

Choice = tuple[float, Move]
Values = dict[Position, float]
Bounds = dict[Position, tuple[float, float]]

# fmt: off


def minimax(position: Position) -> Choice:
    """The value with best play, and a best move."""
    if position.is_over:
        return position.score, None
    best_move = None
    if position.maximizing:
        best = -inf
        for move in position.moves():
            child = position.play(move)
            value, _ = minimax(child)
            if value > best:
                best, best_move = value, move
    else:
        best = inf
        for move in position.moves():
            child = position.play(move)
            value, _ = minimax(child)
            if value < best:
                best, best_move = value, move
    return best, best_move


def alphabeta(position: Position,
              alpha: float = -inf,
              beta: float = inf) -> Choice:
    """Minimax that skips moves that cannot matter."""
    if position.is_over:
        return position.score, None
    best_move = None
    if position.maximizing:
        best = -inf
        for move in position.moves():
            child = position.play(move)
            value, _ = alphabeta(child, alpha, beta)
            if value > best:
                best, best_move = value, move
                alpha = max(alpha, best)
            if alpha >= beta:
                break  # MIN will not come here
    else:
        best = inf
        for move in position.moves():
            child = position.play(move)
            value, _ = alphabeta(child, alpha, beta)
            if value < best:
                best, best_move = value, move
                beta = min(beta, best)
            if alpha >= beta:
                break  # MAX will not come here
    return best, best_move


def max_value(position: Position,
              alpha: float = -inf,
              beta: float = inf) -> Choice:
    """Alpha-beta where MAX is to move."""
    if position.is_over:
        return position.score, None
    best, best_move = -inf, None
    for move in position.moves():
        child = position.play(move)
        value, _ = min_value(child, alpha, beta)
        if value > best:
            best, best_move = value, move
        if best >= beta:
            break  # MIN will not come here
        alpha = max(alpha, best)
    return best, best_move


def min_value(position: Position,
              alpha: float = -inf,
              beta: float = inf) -> Choice:
    """Alpha-beta where MIN is to move."""
    if position.is_over:
        return position.score, None
    best, best_move = inf, None
    for move in position.moves():
        child = position.play(move)
        value, _ = max_value(child, alpha, beta)
        if value < best:
            best, best_move = value, move
        if best <= alpha:
            break  # MAX will not come here
        beta = min(beta, best)
    return best, best_move


def fail_hard_alphabeta(position: Position,
                        alpha: float = -inf,
                        beta: float = inf) -> Choice:
    """Alpha-beta that returns from α to β only."""
    if position.is_over:
        score = position.score
        return max(alpha, min(score, beta)), None
    best_move = None
    if position.maximizing:
        for move in position.moves():
            child = position.play(move)
            value, _ = fail_hard_alphabeta(
                child, alpha, beta)
            if value >= beta:
                return beta, move
            if value > alpha:
                alpha, best_move = value, move
        return alpha, best_move
    for move in position.moves():
        child = position.play(move)
        value, _ = fail_hard_alphabeta(
            child, alpha, beta)
        if value <= alpha:
            return alpha, move
        if value < beta:
            beta, best_move = value, move
    return beta, best_move


def negamax(position: Position,
            alpha: float = -inf,
            beta: float = inf) -> Choice:
    """Alpha-beta with values for the side to move."""
    if position.is_over:
        sign = 1 if position.maximizing else -1
        return sign * position.score, None
    best, best_move = -inf, None
    for move in position.moves():
        child = position.play(move)
        reply, _ = negamax(child, -beta, -alpha)
        value = -reply
        if value > best:
            best, best_move = value, move
            alpha = max(alpha, best)
        if alpha >= beta:
            break  # the opponent will not come here
    return best, best_move


def expectimax(position: Position) -> Choice:
    """The average value if MIN moves at random."""
    if position.is_over:
        return position.score, None
    if position.maximizing:
        best, best_move = -inf, None
        for move in position.moves():
            child = position.play(move)
            value, _ = expectimax(child)
            if value > best:
                best, best_move = value, move
        return best, best_move
    values = []
    for move in position.moves():
        child = position.play(move)
        value, _ = expectimax(child)
        values.append(value)
    return average(values), None


def cached_minimax(position: Position,
                   table: Values) -> Choice:
    """Minimax that works out each position once."""
    if position.is_over:
        return position.score, None
    if position in table:
        return table[position], None
    best_move = None
    best = -inf if position.maximizing else inf
    for move in position.moves():
        child = position.play(move)
        value, _ = cached_minimax(child, table)
        if position.maximizing:
            if value > best:
                best, best_move = value, move
        elif value < best:
            best, best_move = value, move
    table[position] = best
    return best, best_move


def cached_alphabeta(position: Position,
                     table: Bounds,
                     alpha: float = -inf,
                     beta: float = inf) -> Choice:
    """Alpha-beta that remembers what it proved."""
    if position.is_over:
        return position.score, None
    low, high = table.get(position, (-inf, inf))
    if low == high or low >= beta:
        return low, None
    if high <= alpha:
        return high, None
    floor, ceiling = alpha, beta
    best_move = None
    best = -inf if position.maximizing else inf
    for move in position.moves():
        child = position.play(move)
        value, _ = cached_alphabeta(
            child, table, alpha, beta)
        if position.maximizing:
            if value > best:
                best, best_move = value, move
                alpha = max(alpha, best)
        elif value < best:
            best, best_move = value, move
            beta = min(beta, best)
        if alpha >= beta:
            break
    # Beyond floor or ceiling, best is a bound.
    if best > floor:
        low = max(low, best)
    if best < ceiling:
        high = min(high, best)
    table[position] = low, high
    return best, best_move

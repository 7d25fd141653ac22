# Right result: correct. "round" is the number of marks on the board; the sides are numbered 1 (X) and 2 (O).
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def victor(cells):
    for a, b, c in LINES:
        if cells[a] == cells[b] == cells[c] != "-":
            return 1 if cells[a] == "X" else 2
    return 0


def minimax(cells, round, maximizing, alpha, beta, computer_player, player, move):
    if round >= 5 and (victor(cells) or round == 9):
        return {computer_player: 1, player: -1, 0: 0}[victor(cells)], move
    best = (float("-inf") if maximizing else float("inf")), move
    for i in range(9):
        if cells[i] == "-":
            cells[i] = "X" if (computer_player if maximizing else player) == 1 else "O"
            value = minimax(
                cells, round + 1, not maximizing, alpha, beta, computer_player, player, i
            )[0]
            cells[i] = "-"
            if value > best[0] if maximizing else value < best[0]:
                best = value, i
            alpha, beta = (max(alpha, value), beta) if maximizing else (alpha, min(beta, value))
            if alpha >= beta:
                break
    return best

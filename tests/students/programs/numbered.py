"""In Spanish, with a depth that counts down, and blanks that hold their own numbers."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_line(squares, mark):
    return any(squares[a] == squares[b] == squares[c] == mark for a, b, c in LINES)


def buscar(tablero, restante, turno, alfa, beta):
    if has_line(tablero, "X") or has_line(tablero, "O") or restante == 0:
        return has_line(tablero, "X") - has_line(tablero, "O")
    mejor = -9 if turno == "X" else 9
    for casilla in [c for c in tablero if isinstance(c, int)]:
        copia = [turno if c == casilla else c for c in tablero]
        valor = buscar(copia, restante - 1, "O" if turno == "X" else "X", alfa, beta)
        mejor = max(mejor, valor) if turno == "X" else min(mejor, valor)
        alfa, beta = (max(alfa, mejor), beta) if turno == "X" else (alfa, min(beta, mejor))
        if alfa >= beta:
            break
    return mejor


def tttlab_value(position):
    tablero = [at if mark == "." else mark for at, mark in enumerate(position.cells, start=1)]
    return buscar(tablero, position.moves_left, position.to_move, -9, 9)

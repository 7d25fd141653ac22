"""Two bit masks, in which tttlab sees no board."""

WINS = [7, 56, 448, 73, 146, 292, 273, 84]


def minimax(mine, theirs):
    if any(theirs & win == win for win in WINS):
        return -1
    free = [1 << at for at in range(9) if not (mine | theirs) >> at & 1]
    return max((-minimax(theirs, mine | bit) for bit in free), default=0)


def tttlab_value(position):
    x, o = (sum(1 << at for at in range(9) if position.cells[at] == mark) for mark in "XO")
    return minimax(x, o) if position.maximizing else minimax(o, x)

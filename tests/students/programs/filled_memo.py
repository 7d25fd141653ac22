"""It solves the whole game as it loads, and so never makes a move again."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_line(squares, mark):
    return any(squares[a] == squares[b] == squares[c] == mark for a, b, c in LINES)


known = {}


def worth(text, player):
    if text not in known:
        mark = "XO"[player]
        after = [text[:i] + mark + text[i + 1 :] for i in range(9) if text[i] == " "]
        if has_line(text, "X") or has_line(text, "O") or not after:
            known[text] = has_line(text, "X") - has_line(text, "O")
        else:
            known[text] = (min if player else max)([worth(each, 1 - player) for each in after])
    return known[text]


print(worth(" " * 9, 0))


def tttlab_value(position):
    return worth(position.cells.replace(".", " "), 0 if position.maximizing else 1)

"""It is handed its table of answers, and the free squares."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def text_of(state):
    return "".join(cell for cell in state)


def worth(state, free, mover, seen):
    if text_of(state) in seen:
        return seen[text_of(state)]
    last = "o" if mover == "x" else "x"
    if any(all(state[at] == last for at in line) for line in LINES):
        return 1 if last == "x" else -1
    values = []
    for at in free:
        after = [*state[:at], mover, *state[at + 1 :]]
        values.append(worth(after, [other for other in free if other != at], last, seen))
    seen[text_of(state)] = (max if mover == "x" else min)(values, default=0) if " " in state else 0
    return seen[text_of(state)]

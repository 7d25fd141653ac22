"""Games that are not part of the package."""

from dataclasses import dataclass

ROWS, COLS = 6, 7


@dataclass(frozen=True)
class ConnectFour:
    columns: tuple[str, ...] = ("",) * COLS  # Each from the bottom up.
    maximizing: bool = True
    score: int = 0

    @property
    def moves_left(self):
        return ROWS * COLS - sum(map(len, self.columns))

    @property
    def is_over(self):
        return self.score != 0 or self.moves_left == 0

    def moves(self):
        return [col for col in range(COLS) if len(self.columns[col]) < ROWS]

    def play(self, col):
        disc, row = "X" if self.maximizing else "O", len(self.columns[col])
        columns = (*self.columns[:col], self.columns[col] + disc, *self.columns[col + 1 :])

        def run(across, up):
            c, r, length = col + across, row + up, 0
            while 0 <= c < COLS and 0 <= r < len(columns[c]) and columns[c][r] == disc:
                c, r, length = c + across, r + up, length + 1
            return length

        won = any(run(a, u) + run(-a, -u) >= 3 for a, u in ((1, 0), (0, 1), (1, 1), (1, -1)))
        return ConnectFour(columns, not self.maximizing, won * (1 if self.maximizing else -1))

    def __str__(self):
        rows = zip(*(column.ljust(ROWS, ".") for column in self.columns), strict=True)
        return "\n".join(" ".join(row) for row in reversed(list(rows)))


@dataclass(frozen=True)
class Coins:
    """Take a coin from either end. The score is a margin, and a 5 earns another turn."""

    coins: tuple[int, ...]
    maximizing: bool = True
    score: int = 0

    @property
    def is_over(self):
        return not self.coins

    def moves(self):
        yield from (["<left>"], ["right"])  # Neither hashable nor safe as HTML.

    def play(self, end):
        coins = list(self.coins)
        coin = coins.pop(-1 if end == ["right"] else 0)
        score = self.score + (coin if self.maximizing else -coin)
        return Coins(tuple(coins), self.maximizing == (coin == 5), score)


@dataclass(frozen=True)
class Payouts:
    """The first move picks a (score, delay): the game pays that score after that many moves."""

    offers: tuple[tuple[float, int], ...]
    maximizing: bool = True
    moves_left: int = 1_000
    score: float = 0
    delay: int | None = None

    @property
    def is_over(self):
        return self.delay == 0

    def moves(self):
        return range(len(self.offers)) if self.delay is None else ["wait"]

    def play(self, move):
        score, delay = self.offers[move] if self.delay is None else (self.score, self.delay - 1)
        return Payouts((), not self.maximizing, self.moves_left - 1, score, delay)


@dataclass(frozen=True)
class Wide:
    """Two moves, with very many choices for each."""

    width: int = 10_000
    path: tuple[int, ...] = ()
    is_over = property(lambda self: len(self.path) == 2)
    maximizing = property(lambda self: len(self.path) % 2 == 0)
    score = property(lambda self: hash(self.path) % 201 - 100)

    def moves(self):
        return range(self.width)

    def play(self, move):
        return Wide(self.width, (*self.path, move))

"""Draws the map: the whole game tree for each search, with the visited parts filled in."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from ...board import Board
from ...board.picture import board_shapes
from ...drawing.canvas import Drawing
from ...drawing.shapes import Box, Point, Shape, Stroke, Text, text_width
from ...position import Move, Position
from ...support.wording import number, plural
from ...tree import Tree, node_names
from ..counting import OnProgress, Tally
from ..options import Options
from ..searching import Search, root_view
from .coverage import Coverage, Subtree, all_nodes, visited_nodes, whole_tree

WIDTH, LEFT, RIGHT = 1040, 56, 76  # The margins hold the depths and the counts.
SPAN = WIDTH - LEFT - RIGHT
TITLE, FIRST_MOVES, KEY = 36, 84, 58  # Heights.
BY_VALUE = ("best-first", "worst-first")  # Weighting changes these, and so what a cache answers.
MAP_KEY = {"max": "visited", "pale": "skipped", "paper": "the game has ended"}
NARROWEST_NODE = 7  # Narrower ones are not told apart by lines.


class Row(Protocol):
    """As much of a comparison's row as a picture needs."""

    @property
    def name(self) -> str: ...
    @property
    def nodes(self) -> int: ...
    @property
    def nodes_by_depth(self) -> tuple[int, ...]: ...
    @property
    def options(self) -> Options: ...
    @property
    def pruning(self) -> bool | None: ...
    @property
    def rerun(self) -> Search: ...


def map_drawing(root: Position, searches: Sequence[Row], on_progress: OnProgress) -> Drawing:
    max_depth = searches[0].options.max_depth
    tree = whole_tree(root, max_depth, on_progress)
    whole = all_nodes(tree, root)
    row_height = max(16, min(28, 130 // len(tree.games)))
    shapes, top = first_moves(root, tree), FIRST_MOVES if tree.children else 0
    for title, search in _distinct(searches):
        visited = coverage_of(search, root, tree, on_progress)
        counts = plural(search.nodes, "node")
        if not _is_whole(search, tree):
            counts += f" of {tree.nodes:,}"
        shapes.append(Text(LEFT, top + 22, f"{title}: {counts}", 17, bold=True, anchor="start"))
        shapes.append(Text(LEFT - 8, top + 24, "depth", 13, "muted", anchor="end"))
        shapes.append(Text(WIDTH - 6, top + 24, "nodes", 13, "muted", anchor="end"))
        top += TITLE
        shapes += _panel(tree, whole, visited, search.nodes_by_depth, top, row_height)
        top += row_height * len(tree.games)
    return Drawing(WIDTH, top + KEY, shapes + _key(top + 22, max_depth is not None))


def coverage_of(search: Row, root: Position, tree: Subtree, on_progress: OnProgress) -> Coverage:
    if _is_whole(search, tree):
        tally = Tally(search.options.limit, on_progress)
        return all_nodes(tree, root_view(root, search.options, tally))
    return visited_nodes(search.rerun, tree, on_progress)


def _is_whole(search: Row, tree: Subtree) -> bool:
    return search.nodes == tree.nodes and search.pruning is not None


def _distinct(searches: Sequence[Row]) -> Iterator[tuple[str, Row]]:
    """Minimax visits the same nodes whatever the scores are, so it needs only one picture."""
    has_twin = sum(each.pruning is False for each in searches) > 1
    for search in searches:
        options = search.options
        if (
            search.pruning is not False
            or not has_twin
            or (options.cache and options.order in BY_VALUE)
        ):
            yield search.name, search
        elif not options.depth_weighting:
            yield f"{search.name}, weighted or not", search


def _panel(
    tree: Subtree,
    whole: Coverage,
    visited: Coverage,
    counts: Sequence[int],
    top: float,
    height: float,
) -> list[Shape]:
    shapes: list[Shape] = []
    for depth in range(len(tree.games)):
        y, middle = top + depth * height, top + (depth + 0.5) * height
        shapes.append(_band(whole.rows[depth], y, height - 1.5, "pale"))
        shapes.append(_band(visited.rows[depth], y, height - 1.5, "max"))
        count = counts[depth] if depth < len(counts) else 0
        shapes.append(Text(LEFT - 8, middle, str(depth), 13, "muted", anchor="end"))
        shapes.append(Text(WIDTH - 6, middle, f"{count:,}", 13, anchor="end"))
    for depth, offset in borders(tree, tree.width, 0, 0):
        x, y = LEFT + SPAN * offset / tree.width, top + depth * height
        bottom = top + height * len(tree.games) if depth == 1 else y + height - 1
        shapes.append(Stroke([(x, y), (x, bottom)], "paper", 1.5 if depth == 1 else 1))
    whole_height = height * len(tree.games)
    frame = Box(
        LEFT + SPAN / 2, top + whole_height / 2, SPAN, whole_height, None, "faint", radius=0
    )
    return [*shapes, frame]


def _band(shares: Sequence[float], y: float, height: float, colour: str) -> Shape:
    """Each bin is filled from the top, as far down as its share."""
    points: list[Point] = [(LEFT, y)]
    for at, share in enumerate(shares):
        # A visit that is too small to see at this size still gets a hairline.
        depth = round(y + max(0.6, height * min(1, share)), 1) if share > 1e-9 else y
        left, right = (round(LEFT + SPAN * edge / len(shares), 1) for edge in (at, at + 1))
        if len(points) > 1 and points[-1][1] == depth:
            points[-1] = right, depth
        else:
            points += [(left, depth), (right, depth)]
    return Stroke([*points, (LEFT + SPAN, y)], None, fill=colour)


def borders(tree: Subtree, games: int, depth: int, offset: int) -> Iterator[tuple[int, int]]:
    """Where one node ends and the next begins, for those wide enough to see."""
    if depth and SPAN * tree.width / games < NARROWEST_NODE * len(tree.children):
        return
    for shift, child in tree.children.values():
        if offset + shift:
            yield depth + 1, offset + shift
        yield from borders(child, games, depth + 1, offset + shift)


def first_moves(root: Position, tree: Subtree) -> list[Shape]:
    """Evenly spaced, each with a funnel down to its stretch of the map."""
    shapes: list[Shape] = []
    moves = list(root.moves()) if tree.children else []
    for at, (move, (offset, child)) in enumerate(zip(moves, tree.children.values(), strict=True)):
        room = SPAN / len(moves)
        x = LEFT + room * (at + 0.5)
        left, right = (LEFT + SPAN * edge / tree.width for edge in (offset, offset + child.width))
        foot = [(right - 1, FIRST_MOVES), (left + 1, FIRST_MOVES)]
        shapes.append(Stroke([(x - 3, 64), (x + 3, 64), *foot], "faint", fill="band"))
        shapes += _first_move(root, move, x, room)
    return shapes


def _first_move(root: Position, move: Move, x: float, room: float) -> list[Shape]:
    if isinstance(root, Board):
        cell = min(54 / root.rows, (room - 5) / root.cols)
        if cell >= 6:
            y = 60 - cell * root.rows / 2
            return board_shapes(root.play(move), x, y, cell=cell, last_move=move)
    text = str(move)
    if isinstance(root, Tree):
        text = node_names(root).get((move,)) or number(root.play(move).score)
    return [Text(x, 50, text, 19, bold=True)] if text_width(text, 19) <= room else []


def _key(y: float, has_horizon: bool) -> list[Shape]:
    shapes: list[Shape] = []
    x: float = LEFT
    for colour, text in MAP_KEY.items():
        shapes += [
            Box(x + 11, y, 22, 15, colour, "faint", radius=0),
            Text(x + 29, y, text, 15, anchor="start"),
        ]
        x += 45 + text_width(text, 15)
    return [*shapes, Text(LEFT, y + 23, map_note(has_horizon), 13, "muted", anchor="start")]


def map_note(has_horizon: bool) -> str:
    below = "lines of play below it, down to the depth limit" if has_horizon else "games below it"
    note = f"Each node is as wide as the {below}. "
    return note + "Where nodes are too thin to see, height shows their share."

"""Every sentence of a textbook search, held against the tree itself and not against the recorder."""

import re
from itertools import product
from math import inf
from random import Random
from statistics import fmean

import networkx
import pytest

from tttlab import Board, Tree, open_lines, record, solve
from tttlab.support.wording import WORDS, number

from ..helpers import UNFINISHED, Nim, texts


def test_the_transcript_of_a_tree():
    """Worked out on paper. B gives MAX 5, and the last cut rests on that 5 from three levels up."""
    assert texts(record(Tree([[5], [[[4, 9], 6], 1, 8]]), pruning=True)) == [
        "The search starts at A: MAX has two moves and wants the highest value.",
        "MAX tries B: MIN has only one move.",
        "MIN tries the leaf 5: the game ends there, so its value is simply 5.",
        "The 5 comes back, MIN's first result here, so B is worth 5, and β falls to 5.",
        "MIN has no more moves to try, so B is worth exactly 5.",
        "B gives 5, MAX's first result here, so A is worth at least 5, and α rises to 5.",
        "MAX tries C: MIN has three moves and wants the lowest value.",
        "MIN tries D: MAX has two moves and wants the highest value.",
        "MAX tries E: MIN has two moves and wants the lowest value.",
        "MIN tries the leaf 4: the game ends there, so its value is simply 4.",
        "The 4 comes back, MIN's first result here, so E is worth at most 4, and β falls to 4.",
        "MAX already has 5 elsewhere and MIN can hold E to 4, so its other move cannot matter.",
        "The search leaves E having shown only that it is worth at most 4: a bound.",
        "E gives at most 4, which does not beat the 5 that MAX has elsewhere.",
        "MAX tries the leaf 6: the game ends there, so its value is simply 6.",
        "The 6 comes back, MAX's best so far here, so D is worth 6, and α rises to 6.",
        "MAX has no more moves to try, so D is worth exactly 6.",
        "D gives 6, MIN's first result here, so C is worth at most 6, and β falls to 6.",
        "MIN tries the leaf 1: the game ends there, so its value is simply 1.",
        "The 1 comes back, MIN's best so far here, so C is worth at most 1, and β falls to 1.",
        "MAX already has 5 elsewhere and MIN can hold C to 1, so its other move cannot matter.",
        "The search leaves C having shown only that it is worth at most 1: a bound.",
        "C gives at most 1, which does not beat the 5 that MAX already has here.",
        "The search is over: after 9 nodes, A is worth 5, and MAX's best move is B.",
    ]


def test_the_transcript_of_an_endgame():
    """Worked out on paper. O can win on square 5, and if it takes 8 then X draws on 5."""
    assert texts(record(Board("XOX/OO./XX."), depth_weighting=True)) == [
        "The search starts: O has two moves and wants the lowest value.",
        "O tries square 5: O has won with one square to spare, which scores −2.",
        "Square 5 gives −2, O's first result here, so the start is worth at most −2.",
        "O tries square 8: X has only one move.",
        "X tries square 5: the board is full and nobody has won, which scores 0.",
        "Square 5 gives 0, X's first result here, so this position is worth 0.",
        "X has no more moves to try, so this position is worth exactly 0.",
        "Square 8 gives 0, which does not beat the −2 that O already has here.",
        "The search is over: after 4 nodes, the start is worth −2 (a win for O), and O's best move "
        "is square 5.",
    ]


NUMBER = r"−?(?:\d+(?:\.\d+)?|∞)"
AMOUNT = rf"(?:exactly |at least |at most |between {NUMBER} and )?{NUMBER}"


def read(text):
    return float(text.replace("−", "-").replace("∞", "inf"))


class Referee:
    """Knows the true values under a search's options, by plain recursion."""

    def __init__(self, position, options):
        self.options, self.recording = options, record(position, **options)
        self.graph, self.known = self.recording.graph, {}
        self.lines = networkx.shortest_path(self.graph, 0)
        guesses = [node for node, kind in self.graph.nodes("kind") if kind == "guess"]
        self.rest_on_guesses = {node for guess in guesses for node in self.lines[guess]}
        self.slack = (
            0.00501 if options.get("evaluate") or options.get("chance") else 0
        )  # Long decimals are rounded.

    def value(self, position, depth):
        options = self.options
        if position.is_over:
            weighted = options.get("depth_weighting") and isinstance(position, Board)
            return position.score * (1 + position.moves_left if weighted else 1)
        if depth == options.get("max_depth"):
            return options["evaluate"](position) if options.get("evaluate") else 0
        if (position, depth) not in self.known:
            values = [self.value(position.play(move), depth + 1) for move in position.moves()]
            for_min = fmean if options.get("chance") else min
            self.known[position, depth] = max(values) if position.maximizing else for_min(values)
        return self.known[position, depth]

    def at(self, node):
        return self.value(self.position(node), self.graph.nodes[node]["depth"])

    def position(self, node):
        return self.graph.nodes[node]["position"]

    def side(self, node):
        sides = "OX" if isinstance(self.position(0), Board) else ("MIN", "MAX")
        return sides[self.position(node).maximizing]

    def holds(self, amount, value):
        ends = [read(text) for text in re.findall(NUMBER, amount)]
        low = -inf if "at most" in amount else ends[0]
        high = inf if "at least" in amount else ends[-1]
        return low - self.slack <= value <= high + self.slack

    def can_get(self, node, amount, maximizing, before):
        """Has a side a move worth this much, at one of these nodes, that was tried before?"""
        sign = 1 if maximizing else -1
        return any(
            sign * self.at(child) >= sign * amount - self.slack
            for above in node
            if self.position(above).maximizing == maximizing
            for child in self.graph.successors(above)
            if child < before and child not in node
        )

    def check(self, step):
        text, node, position = step.text, step.node, self.position(step.node)
        maximizing, mover = position.maximizing, self.side(node)
        sign = 1 if maximizing else -1
        is_chance = self.options.get("chance") and not maximizing
        line = self.lines[node]
        child = step.child.id if step.child else None
        earlier = [each for each in self.graph.successors(node) if child and each < child]
        checked = []

        def claim(pattern):
            match = re.search(pattern, text)
            checked.append(bool(match))
            return match

        if m := claim(rf"(?:is|be|was) (worth|rated) ({AMOUNT})"):
            assert self.holds(m[2], self.at(node))
            assert m[1] == "rated" or node not in self.rest_on_guesses
        if m := claim(rf"(?:gives ({AMOUNT})|The ({NUMBER}) comes back)"):
            assert self.holds(m[1] or m[2], self.at(child))
        if m := claim(rf"(?:scores|simply) ({NUMBER})"):
            assert position.is_over and self.holds(m[1], self.at(node))
        if m := claim(rf"so ({NUMBER}) is a guess"):
            assert not position.is_over and self.holds(m[1], self.at(node))
        if m := claim(r"(\w+) has (\w+) moves.* wants the (\w+)"):
            assert (m[1], m[3]) == (mover, "highest" if maximizing else "lowest")
            assert WORDS.index(m[2]) == self.graph.out_degree(node) and not is_chance
        if m := claim(r"(\w+) picks one of (\w+) moves at random"):
            assert is_chance and (m[1], WORDS.index(m[2])) == (mover, self.graph.out_degree(node))
        if m := re.search(r"result (\d) of the (\d) to be averaged", text):
            assert is_chance
            assert (int(m[1]), int(m[2])) == (len(earlier) + 1, self.graph.out_degree(node))
        if m := re.search(r"the average of (.*)\.$", text):
            listed = zip(re.findall(NUMBER, m[1]), self.graph[node], strict=True)
            assert is_chance and all(self.holds(shown, self.at(each)) for shown, each in listed)
        if m := claim(r"(\w+) has only one move"):
            assert (m[1], self.graph.out_degree(node)) == (mover, 1)
        if m := re.search(r"(\w+) (?:tries|might pick) (?:square (\d+))?", text):
            assert m[1] == self.side(line[-2])
            assert not m[2] or int(m[2]) == self.graph.edges[line[-2], node]["move"]
        if m := re.search(r"(\w+) has won(?: with (\w+))?", text):
            assert position.winner == m[1] or (m[1] == "nobody" and not position.winner)
            assert not m[2] or WORDS.index(m[2]) == position.moves_left
        if m := re.search(r"(\w+)'s first result", text):
            assert m[1] == mover and not earlier
        if m := re.search(r"(\w+)'s best so far", text):
            assert m[1] == mover and earlier
            assert all(sign * self.at(child) >= sign * self.at(each) for each in earlier)
        if m := re.search(
            rf"(ties with|not beat) the ({NUMBER}) that (\w+) .*?(here|elsewhere)", text
        ):
            assert m[3] == mover and sign * self.at(child) <= sign * read(m[2]) + self.slack
            assert m[1] == "not beat" or self.holds(m[2], self.at(child))
            assert self.can_get([node] if m[4] == "here" else line, read(m[2]), maximizing, child)
        if m := claim(
            rf"(\w+) already has ({NUMBER}) elsewhere and (\w+) can (\w+) .* to ({NUMBER}), so its other (\w+)"
        ):
            assert m[1] != m[3] == mover and m[4] == ("push" if maximizing else "hold")
            assert self.can_get(line, read(m[2]), not maximizing, node)
            assert sign * self.at(node) + self.slack >= sign * read(m[5]) >= sign * read(m[2])
            skipped = [each for each in self.graph[node] if not self.graph.nodes[each]["visited"]]
            assert len(skipped) == (1 if m[6] == "move" else WORDS.index(m[6]))
        if m := re.search(rf"(α rises|β falls) to ({NUMBER})", text):
            assert m[1][0] == ("α" if maximizing else "β")
            assert self.can_get([node], read(m[2]), maximizing, child + 1)
        if "no more moves" in text:
            assert all(self.graph.nodes[each]["visited"] for each in self.graph[node])
        if m := re.search(r"after ([\d,]+) nodes", text):
            assert int(m[1].replace(",", "")) == sum(v for _, v in self.graph.nodes("visited"))
        if m := re.search(r"\(a (?:win for (\w)|draw)\)", text):
            assert not self.options.get("chance")
            assert solve(position).value == {"X": 1, "O": -1, None: 0}[m[1]]
        if m := re.search(r"(\w+)'s (best move|choice) is (.*)\.", text):
            chosen = position.play(self.recording.move)
            assert m[1] == mover and self.value(chosen, 1) == self.at(0)
            assert m[3].startswith("square") <= (m[3] == f"square {self.recording.move}")
        assert any(checked), "This sentence makes no claim that the test knows."


def check_all(position, options):
    referee = Referee(position, options)
    for step in referee.recording.steps:
        try:
            referee.check(step)
        except AssertionError as error:
            raise AssertionError(
                f"{position!r} {options} step {step.index}: {step.text}"
            ) from error


def deep_tree(dice, levels):
    if not levels or (levels < 3 and dice.random() < 0.2):
        return dice.choice([dice.randint(-3, 3), dice.randint(-3000, 3000) / 1000, 1.001, 1.002])
    return [deep_tree(dice, levels - 1) for _ in range(dice.choice([1, 2, 2, 3]))]


SEARCHES = [{}, {"pruning": True}, {"pruning": True, "cut_on_tie": False}]
ORDERS = [None, "right-to-left", "best-first", "worst-first"]


@pytest.mark.parametrize("search", SEARCHES, ids=str)
@pytest.mark.parametrize(("cache", "max_depth"), [*product([False, True], [None, 3])])
def test_on_deep_trees(search, cache, max_depth):
    dice = Random(str((search, cache, max_depth)))
    for order in ORDERS * 3:
        tree = Tree(deep_tree(dice, dice.choice([4, 5])), dice.random() < 0.5)
        check_all(tree, search | {"cache": cache, "max_depth": max_depth, "order": order})


@pytest.mark.slow
@pytest.mark.parametrize("search", SEARCHES, ids=str)
@pytest.mark.parametrize(("cache", "symmetry", "weighting"), [*product([False, True], repeat=3)])
def test_on_endgames(search, cache, symmetry, weighting):
    dice = Random(str((search, cache, symmetry, weighting)))
    boards = dice.sample([board for board in UNFINISHED if board.moves_left in (4, 5)], 15)
    horizons = [{}, {}, {"max_depth": 2}, {"max_depth": 3, "evaluate": open_lines}]
    for board in [Board(".../OXO/..X"), *boards]:
        options = {"cache": cache, "symmetry": symmetry, "depth_weighting": weighting}
        check_all(board, search | options | dice.choice(horizons) | {"order": dice.choice(ORDERS)})


@pytest.mark.parametrize("options", [{}, {"cache": True}, {"cache": True, "max_depth": 3}], ids=str)
def test_on_a_game_whose_positions_recur_at_other_depths(options):
    check_all(Nim(8), {"pruning": True, **options})


@pytest.mark.parametrize("max_depth", [None, 2, 3])
def test_against_chance(max_depth):
    dice, options = Random(max_depth or 0), {"chance": True, "max_depth": max_depth}
    for order in [None, "right-to-left", "random"] * 3:
        check_all(Tree(deep_tree(dice, 4), dice.random() < 0.5), options | {"order": order})
    for board in dice.sample([board for board in UNFINISHED if board.moves_left in (4, 5)], 4):
        check_all(board, options | {"depth_weighting": dice.random() < 0.5})


def test_a_third_result_is_not_called_the_first():
    check_all(Board(".../OXO/..X"), {"pruning": True})


def test_a_value_built_from_guesses_is_not_called_exact():
    said = texts(record(Board("X../.O./..X"), max_depth=2, evaluate=open_lines))
    assert not any("exactly" in text or "worth" in text for text in said)


def test_different_numbers_never_look_the_same():
    assert "The 1.002 comes back, MAX's best so far" in texts(record(Tree([1.001, 1.002])))[4]
    assert [number(value) for value in (1 / 3, 0.125, -0.0, 2.0, -inf, 1e20)] == [
        "0.33", "0.125", "0", "2", "−∞", "1e+20",
    ]  # fmt: skip
    assert "0.3333" in texts(record(Tree([1 / 3, 1 / 3 + 0.0001])))[2]

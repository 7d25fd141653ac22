"""Every sentence of a textbook search, checked against the tree itself and not the recorder."""

import re
import sys
from itertools import product
from math import inf
from random import Random
from statistics import fmean

import networkx
import pytest

from tttlab import Board, Tree, open_lines, record, search, solve
from tttlab.support.wording import WORDS, number

from ..helpers import UNFINISHED, Nim, texts
from .random_trees import random_trees


def test_the_transcript_of_a_tree():
    """Worked out on paper. B gives MAX 5, and the last cut rests on that 5 from three levels up."""
    assert texts(record(Tree([[5], [[[4, 9], 6], 1, 8]]), pruning=True)) == [
        "The search starts at A. MAX has two moves and wants the highest value.",
        "MAX tries B. Now MIN has only one move.",
        "MIN tries the leaf 5. This is a leaf, so the search returns the score 5.",
        "The leaf returns 5. This is MIN's first value at B. Now B is worth 5, and β falls to 5.",
        "MIN has no more moves to try, so B is worth exactly 5.",
        "B returns 5. This is MAX's first value at A. Now A is worth at least 5, and α rises to 5.",
        "MAX tries C. Now MIN has three moves and wants the lowest value.",
        "MIN tries D. Now MAX has two moves and wants the highest value.",
        "MAX tries E. Now MIN has two moves and wants the lowest value.",
        "MIN tries the leaf 4. This is a leaf, so the search returns the score 4.",
        "The leaf returns 4. This is MIN's first value at E. Now E is worth at most 4, and β falls to 4.",
        "At E, α = 5 ≥ β = 4, so MIN's other move cannot matter and is skipped. β has just come from the leaf 4, and α comes from A, where MAX can choose B instead.",
        "E returns 4, which is only an upper bound because moves below it were skipped. So E is worth at most 4.",
        "E returns 4 (an upper bound). This is MAX's first value at D, and α stays at 5.",
        "MAX tries the leaf 6. This is a leaf, so the search returns the score 6.",
        "The leaf returns 6. This is higher than 4, so it is MAX's best value so far at D. Now D is worth 6, and α rises to 6.",
        "MAX has no more moves to try, so D is worth exactly 6.",
        "D returns 6. This is MIN's first value at C. Now C is worth at most 6, and β falls to 6.",
        "MIN tries the leaf 1. This is a leaf, so the search returns the score 1.",
        "The leaf returns 1. This is lower than 6, so it is MIN's best value so far at C. Now C is worth at most 1, and β falls to 1.",
        "At C, α = 5 ≥ β = 1, so MIN's other move cannot matter and is skipped. β has just come from the leaf 1, and α comes from A, where MAX can choose B instead.",
        "C returns 1, which is only an upper bound because moves below it were skipped. So C is worth at most 1.",
        "C returns 1 (an upper bound). This is not higher than 5, so MAX's best value so far at A stays 5.",
        "The search is over: after 9 nodes, A is worth 5, and MAX's best move is B.",
    ]


def test_the_transcript_of_an_endgame():
    """Worked out on paper. O can win on square 5, and if it takes 8 then X draws on 5."""
    assert texts(record(Board("XOX/OO./XX."), depth_weighting=True)) == [
        "The search starts. O has two moves and wants the lowest value.",
        "O tries square 5. O has won with one square left, so the search returns the score −2.",
        "Square 5 gives −2. This is O's first value here. Now the starting position is worth at most −2.",
        "O tries square 8. Now X has only one move.",
        "X tries square 5. The game is a draw, so the search returns the score 0.",
        "Square 5 gives 0. This is X's first value here. Now this position is worth 0.",
        "X has no more moves to try, so this position is worth exactly 0.",
        "Square 8 gives 0. This is not lower than −2, so O's best value so far here stays −2.",
        "The search is over: after 4 nodes, the starting position is worth −2 (a win for O), and O's best move is square 5.",
    ]


NUMBER = r"−?(?:\d+(?:\.\d+)?|∞)"
AMOUNT = rf"(?:exactly |at least |at most |between {NUMBER} and )?{NUMBER}"
CUT = (
    rf"(?P<place>.*), α = (?P<alpha>{NUMBER}) (?P<test>[≥>]) β = (?P<beta>{NUMBER}), "
    r"so (?P<mover>\w+)'s other (?:move|(?P<count>\w+) moves) cannot matter.* skipped\. "
    r"(?P<own>[αβ]) has just come from (?:(?P=mover)'s move to )?(?P<last>.*), "
    r"and (?P<limit>[αβ]) comes from (?P<above>.*), "
    r"where (?P<opponent>\w+) can choose (?P<source>.*) instead\."
)


def read(text):
    return float(text.replace("−", "-").replace("∞", "inf"))


class Referee:
    """Knows the true values under a search's options, by plain recursion."""

    def __init__(self, position, options):
        self.options, self.recording = options, record(position, **options)
        self.graph, self.known = self.recording.graph, {}
        self.lines = networkx.shortest_path(self.graph, 0)
        visited = [node for node, is_visited in self.graph.nodes("visited") if is_visited]
        self.lines_run = dict(zip(visited, lines_run(position, options), strict=True))
        self.deep_cuts = 0
        limits = [node for node, kind in self.graph.nodes("kind") if kind == "guess"]
        self.estimated = {node for limit in limits for node in self.lines[limit]}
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

    def returned(self, node):
        return self.graph.nodes[node]["returned"]

    def shows(self, text, value):
        return read(text) == value or abs(read(text) - value) <= self.slack

    def best_before(self, node, later, maximizing):
        """A side's best value among the children of a node that were tried before another node."""
        tried = [child for child in self.graph[node] if child < later]
        values = [self.returned(child) for child in tried if child not in self.lines[later]]
        if self.position(node).maximizing != maximizing:
            values = []
        return max(values, default=-inf) if maximizing else min(values, default=inf)

    def window(self, node):
        """α and β as a node is entered."""
        alpha = max(self.best_before(above, node, True) for above in self.lines[node])
        return alpha, min(self.best_before(above, node, False) for above in self.lines[node])

    def is_named(self, text, node):
        facts, parent = self.graph.nodes[node], self.lines[node][-2]
        move = self.graph.edges[parent, node]["move"]
        if not isinstance(facts["position"], Tree):
            return text in (f"square {move}", f"move {move}")
        if facts["position"].is_over:
            return self.shows(text.removeprefix("the leaf "), facts["position"].score)
        return text == facts["name"]

    def check_cut(self, text, node):
        m = re.fullmatch(CUT, text)
        maximizing, name = self.position(node).maximizing, self.graph.nodes[node]["name"]
        tried = [each for each in self.graph[node] if self.graph.nodes[each]["visited"]]
        alpha, beta = self.window(node)
        last = self.returned(tried[-1])
        alpha, beta = (last, beta) if maximizing else (alpha, last)
        assert m["place"] in (f"At {name}", "Here") and m["mover"] == self.side(node)
        assert self.shows(m["alpha"], alpha) and self.shows(m["beta"], beta)
        assert alpha > beta or (alpha == beta and m["test"] == "≥")
        assert m["test"] == ("≥" if self.options.get("cut_on_tie", True) else ">")
        skipped = self.graph.out_degree(node) - len(tried)
        assert skipped == (WORDS.index(m["count"]) if m["count"] else 1)
        assert m["own"] + m["limit"] == ("αβ" if maximizing else "βα")
        assert self.is_named(m["last"], tried[-1])
        line, limit = self.lines[node], beta if maximizing else alpha
        above = next(each for each in line if self.best_before(each, node, not maximizing) == limit)
        source = next(each for each in self.graph[above] if self.returned(each) == limit)
        moves_up = len(line) - 1 - line.index(above)
        earlier = f"the position {WORDS[moves_up]} move{'s' * (moves_up > 1)} earlier"
        unnamed = earlier if above else "the starting position"
        assert m["above"] in (self.graph.nodes[above]["name"], unnamed)
        assert m["opponent"] == self.side(above) and self.is_named(m["source"], source)
        # The opponent's other choice is truly that good, and this node is truly no better.
        sign = 1 if maximizing else -1
        assert sign * self.at(source) <= sign * limit <= sign * self.at(node)
        self.deep_cuts += moves_up > 1

    def check_line(self, step):
        """The marked line ran in the right call, and is the one that the sentence speaks of."""
        node, text = step.node, step.text
        code = self.recording.source[step.line].strip()
        is_call = step.kind == "enter" and node and self.graph.out_degree(node)
        assert step.line[1] in self.lines_run[self.lines[node][-2] if is_call else node]
        if step.kind == "cut":
            assert code.startswith("break")
        elif step.kind == "done" or not self.graph.out_degree(node):
            assert code.startswith("return")
        elif step.kind == "enter":
            assert code.startswith("value, _ =" if node else "if position.is_over")
        elif m := re.search("not (higher|lower)", text):
            assert code.endswith(f"if value {'>' if m[1] == 'higher' else '<'} best:")
        elif m := re.search("[αβ]", text):
            assert code.startswith("alpha = max" if m[0] == "α" else "beta = min")
        elif re.search("averaged|only value", text):
            assert code == "values.append(value)"
        else:
            assert code == "best, best_move = value, move"

    def check(self, step):
        self.check_line(step)
        if step.kind == "cut":
            return self.check_cut(step.text, step.node)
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

        if m := claim(rf"(is worth|heuristic value of .*? is) ({AMOUNT})"):
            assert self.holds(m[2], self.at(node))
            assert m[1] != "is worth" or node not in self.estimated
        if m := claim(rf"(?:gives|returns|cache with(?: the value)?) ({NUMBER})"):
            subject = child or node
            assert self.shows(m[1], self.returned(subject))
            bound = "at most " if "upper" in text else "at least " if "lower bound" in text else ""
            assert self.holds(bound + m[1], self.at(subject))
        if m := claim(rf"returns the score ({NUMBER})"):
            assert position.is_over and self.holds(m[1], self.at(node))
        if m := claim(rf"uses the heuristic value ({NUMBER})"):
            assert not position.is_over and self.holds(m[1], self.at(node))
        if m := claim(r"(\w+) has (\w+) moves.* wants the (\w+)"):
            assert (m[1], m[3]) == (mover, "highest" if maximizing else "lowest")
            assert WORDS.index(m[2]) == self.graph.out_degree(node) and not is_chance
        if m := claim(r"(\w+) picks one of (\w+) moves at random"):
            assert is_chance and (m[1], WORDS.index(m[2])) == (mover, self.graph.out_degree(node))
        if m := re.search(r"value (\d) of the (\d) to be averaged", text):
            assert is_chance
            assert (int(m[1]), int(m[2])) == (len(earlier) + 1, self.graph.out_degree(node))
        if m := re.search(r"the average of (.*)\.$", text):
            listed = zip(re.findall(NUMBER, m[1]), self.graph[node], strict=True)
            assert is_chance and all(self.holds(shown, self.at(each)) for shown, each in listed)
        if m := claim(r"(\w+) has only one move"):
            assert (m[1], self.graph.out_degree(node)) == (mover, 1)
        if m := re.match(r"(\w+) (?:tries|might pick) (.*?)\. ", text):
            assert m[1] == self.side(line[-2]) and self.is_named(m[2], node)
        if m := re.search(r"(\w+) has won(?: with (\w+))?", text):
            assert position.winner == m[1]
            assert not m[2] or WORDS.index(m[2]) == position.moves_left
        if m := re.search(r"(\w+)'s first value", text):
            assert m[1] == mover and not earlier
        if m := re.search(rf"(not )?(higher|lower) than ({NUMBER}), so (?:it is )?(\w+)'s", text):
            best = self.best_before(node, child, maximizing)
            assert (m[2], m[4]) == ("higher" if maximizing else "lower", mover)
            assert self.shows(m[3], best)
            assert bool(m[1]) == (sign * self.returned(child) <= sign * best)
        if m := re.search(rf"([αβ]) (rises to|falls to|stays at) ({NUMBER})", text):
            before = self.window(child)[not maximizing]
            after = sign * max(sign * before, sign * self.returned(child))
            assert m[1] == ("α" if maximizing else "β") and self.shows(m[3], after)
            assert (m[2] == "stays at") == (after == before)
        if "game is a draw" in text:
            assert position.is_over and not position.winner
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


def lines_run(position, options):
    """For each call of the search, in order, the numbers of the lines that it ran."""
    calls = []

    def on_call(frame, event, arg):
        is_search = frame.f_code.co_name.endswith(("minimax", "alphabeta", "expectimax"))
        if not is_search or (calls and frame.f_back.f_code is not frame.f_code):
            return None
        calls.append(lines := set())
        return lambda frame, event, arg: lines.add(frame.f_lineno) or frame.f_trace

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        search(position, **options)
    finally:
        sys.settrace(previous)
    return calls


def check_all(position, options):
    referee = Referee(position, options)
    for step in referee.recording.steps:
        try:
            referee.check(step)
        except AssertionError as error:
            raise AssertionError(
                f"{position!r} {options} step {step.index}: {step.text}"
            ) from error
    return referee


def test_deep_cuts_name_the_node_far_above():
    referees = [check_all(tree, {"pruning": True}) for tree in random_trees(30)]
    assert sum(referee.deep_cuts for referee in referees) > 10


def test_a_value_that_equals_a_bound_is_not_called_the_best_so_far():
    check_all(Tree([2, [[[1, 1], 1]]]), {"pruning": True})


def deep_tree(dice, levels):
    if not levels or (levels < 3 and dice.random() < 0.2):
        return dice.choice([dice.randint(-3, 3), dice.randint(-3000, 3000) / 1000, 1.001, 1.002])
    return [deep_tree(dice, levels - 1) for _ in range(dice.choice([1, 2, 2, 3]))]


SEARCHES = [{}, {"pruning": True}, {"pruning": True, "cut_on_tie": False}]
ORDERS = [None, "right-to-left", "best-first", "worst-first"]


@pytest.mark.parametrize("kind", SEARCHES, ids=str)
@pytest.mark.parametrize(("cache", "max_depth"), [*product([False, True], [None, 3])])
def test_on_deep_trees(kind, cache, max_depth):
    dice = Random(str((kind, cache, max_depth)))
    for order in ORDERS * 3:
        tree = Tree(deep_tree(dice, dice.choice([4, 5])), dice.random() < 0.5)
        check_all(tree, kind | {"cache": cache, "max_depth": max_depth, "order": order})


@pytest.mark.slow
@pytest.mark.parametrize("kind", SEARCHES, ids=str)
@pytest.mark.parametrize(("cache", "symmetry", "weighting"), [*product([False, True], repeat=3)])
def test_on_endgames(kind, cache, symmetry, weighting):
    dice = Random(str((kind, cache, symmetry, weighting)))
    boards = dice.sample([board for board in UNFINISHED if board.moves_left in (4, 5)], 15)
    horizons = [{}, {}, {"max_depth": 2}, {"max_depth": 3, "evaluate": open_lines}]
    for board in [Board(".../OXO/..X"), *boards]:
        options = {"cache": cache, "symmetry": symmetry, "depth_weighting": weighting}
        check_all(board, kind | options | dice.choice(horizons) | {"order": dice.choice(ORDERS)})


@pytest.mark.parametrize("options", [{}, {"cache": True}, {"cache": True, "max_depth": 3}], ids=str)
def test_on_a_game_whose_positions_recur_at_other_depths(options):
    check_all(Nim(8), {"pruning": True, **options})


@pytest.mark.parametrize("max_depth", [None, 2, 3])
def test_against_chance(max_depth):
    dice, options = Random(max_depth or 0), {"chance": True, "max_depth": max_depth}
    for order in [{}, {"order": "right-to-left"}, {"order": "random", "seed": 1}] * 3:
        check_all(Tree(deep_tree(dice, 4), dice.random() < 0.5), options | order)
    for board in dice.sample([board for board in UNFINISHED if board.moves_left in (4, 5)], 4):
        check_all(board, options | {"depth_weighting": dice.random() < 0.5})


def test_a_value_built_from_heuristic_values_is_not_called_exact():
    said = texts(record(Board("X../.O./..X"), max_depth=2, evaluate=open_lines))
    assert not any("exactly" in text or "worth" in text for text in said)


def test_different_numbers_never_look_the_same():
    assert "returns 1.002. This is higher than 1.001" in texts(record(Tree([1.001, 1.002])))[4]
    assert [number(value) for value in (1 / 3, 0.125, -0.0, 2.0, -inf, 1e20)] == [
        "0.33", "0.125", "0", "2", "−∞", "1e+20",
    ]  # fmt: skip
    assert "0.3333" in texts(record(Tree([1 / 3, 1 / 3 + 0.0001])))[2]

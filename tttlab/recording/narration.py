"""What the stepper says at each step of a textbook search.

What a node "returns" is what the code did. What it "is worth" is what the leaves have proved.
"""

from math import inf

from ..support.wording import in_words, listed, plural
from .cuts import explain_cut
from .nodes import Node
from .ranges import UNKNOWN, Range, is_better
from .recording import Narrator, Recording
from .steps import Step

MOST_LISTED = 9  # Values of an average, in one sentence.


class TextbookNarrator(Narrator):
    def __init__(self, recording: Recording) -> None:
        self.words, self.options = recording.words, recording.options
        self.expects_best_play = not recording.root.has_guess
        self.principal_variation = [recording.root]
        while child := _chosen_child(self.principal_variation[-1]):
            self.principal_variation.append(child)

    def label(self, node: Node, step: int) -> str:
        return self.words.badge(node.proved_at(step))

    def describe(self, step: Step) -> str:
        if step.kind == "enter":
            return f"{self.words.arrival(step.at)}. {self._on_arrival(step.at)}"
        if step.child:
            return f"{self._returned(step.child)}. {self._on_return(step, step.child)}"
        if step.kind == "cut":
            return self._cut(step)
        return self._done(step.at) if step.at.parent else self._ending(step.at)

    def _worth(self, node: Node, proved: Range) -> str:
        name, value = self.words.name(node), self.words.worth(proved)
        if node.has_guess:
            return f"the heuristic value of {name} is {value}"
        return f"{name} is worth {value}"

    def _on_arrival(self, node: Node) -> str:
        value = self.words.number(_value(node))
        if node.kind == "leaf":
            return self._leaf(node, value)
        if node.kind == "guess":
            return f"This is the depth limit, so the search uses a heuristic value, {value}"
        if node.kind == "solved":
            return f"The solver proves that this position is worth {value}"
        if node.kind == "cached":
            seen = "This position or a mirror image" if self.options.symmetry else "This position"
            bound = _bound(node)
            entry = f"{value} as {bound}, which is enough here" if bound else f"the value {value}"
            return f"{seen} is in the cache with {entry}, so it is not searched again"
        return self._choices(node)

    def _choices(self, node: Node) -> str:
        mover, count = self.words.mover(node), len(list(node.view.moves()))
        if node.parent:
            mover = f"Now {mover}"
        moves = "only one move" if count == 1 else in_words(count, "move")
        if self.options.symmetry:
            moves += " (not counting mirror images)"
        if count == 1:
            return f"{mover} has {moves}"
        if node.is_chance:
            return f"{mover} picks one of {moves} at random, so the search needs their average"
        aim = "highest" if node.view.maximizing else "lowest"
        return f"{mover} has {moves} and wants the {aim} value"

    def _leaf(self, node: Node, value: str) -> str:
        position = node.position
        if self.words.on_tree:
            return f"A leaf has no moves, so it returns its own value, {value}"
        if not self.words.on_board:
            ending = "The game is over"
        elif not position.winner:
            ending = "The board is full and nobody has won"
        elif self.options.depth_weighting:
            ending = (
                f"{position.winner} has won with {in_words(position.moves_left, 'square')} left"
            )
        else:
            ending = f"{position.winner} has won"
        return f"{ending}. The score is {value}"

    def _returned(self, child: Node) -> str:
        words, value = self.words, self.words.number(_value(child))
        if bound := _bound(child):
            value += f", {bound}"
        if not words.on_tree:
            return f"{words.move(child)} gives {value}"
        if child.kind == "leaf" and not words.given_name(child):
            return f"the leaf returns {value}"
        return f"{words.move(child)} returns {value}"

    def _on_return(self, step: Step, child: Node) -> str:
        """The test that the code makes of a child's value, and what follows from it."""
        words, node = self.words, step.at
        if node.is_chance:
            count = len(node.children)
            if count == 1:
                return f"This is the only value {words.place(node)}"
            return f"This is value {child.number + 1} of the {count} to be averaged"
        mover, maximizing, value = words.mover(node), node.view.maximizing, _value(child)
        earlier = [_value(each) for each in node.children[: child.number]]
        best = max(earlier, default=-inf) if maximizing else min(earlier, default=inf)
        better = "higher" if maximizing else "lower"
        shown, best_so_far = words.number(best), f"{mover}'s best value so far {words.place(node)}"
        if not is_better(value, best, maximizing):
            return f"This is not {better} than {shown}, so {best_so_far} stays {shown}"
        if not earlier:
            text = f"This is {mover}'s first value {words.place(node)}"
        elif words.number(value) == shown:
            text = f"This wins the tie with {shown}, so it is {best_so_far}"
        else:
            text = f"This is {better} than {shown}, so it is {best_so_far}"
        if (proved := node.proved_at(step.index)) != UNKNOWN:
            text += f". Now {self._worth(node, proved)}"
        change = words.window_change(step)
        if step.window and not change:
            alpha, beta = map(words.number, step.window)
            change = f", and α stays at {alpha}" if maximizing else f", and β stays at {beta}"
        return text + change

    def _cut(self, step: Step) -> str:
        words, node = self.words, step.at
        if self.options.exact_horizon:
            proof = f"the solver has proved that {words.mover(node)} can do no better"
            return f"{proof}, so the search skips the {words.other_moves(node)}"
        reason = explain_cut(step)
        assert reason
        return reason

    def _done(self, node: Node) -> str:
        words, worth = self.words, self._worth(node, node.proved)
        name, value = words.name(node), words.number(_value(node))
        if node.is_summary:
            below = plural(node.size - node.visited, "node")
            return f"after {below} below {name}, which are counted but not drawn, {worth}"
        if node.is_chance and len(node.children) > 1:
            return f"{worth}, the average of {self._averaged(node)}"
        if bound := _bound(node):
            return (
                f"{name} returns {value}, which is only {bound} because moves below it were "
                f"skipped. So {worth}"
            )
        if not node.has_guess and not self.options.chance:  # An average is often shown rounded.
            worth = f"{name} is worth exactly {value}"
        return f"{words.mover(node)} has no more moves to try, so {worth}"

    def _averaged(self, node: Node) -> str:
        if len(node.children) > MOST_LISTED:
            return f"the {len(node.children)} values below it"
        return listed([self.words.number(_value(child)) for child in node.children])

    def _ending(self, root: Node) -> str:
        words, options = self.words, self.options
        proved = self.principal_variation[-1].proved if options.exact_horizon else root.proved
        text = f"after {plural(root.size, 'node')}, {self._worth(root, proved)}"
        is_average = options.chance and not root.is_leaf
        if root.has_guess:
            text += f" (looking {in_words(options.max_depth or 0, 'move')} ahead)"
        elif words.on_board and not is_average:
            text += f" (a win for {words.side(proved.low > 0)})" if proved.low else " (a draw)"
        if is_average:
            text += f" on average if {words.side(False)} moves at random"
        if len(self.principal_variation) > 1:
            choice = "choice" if root.has_guess else "best move"
            text += (
                f", and {words.mover(root)}'s {choice} is {words.move(self.principal_variation[1])}"
            )
        return f"the search is over: {text}"


def _value(node: Node) -> float:
    assert node.returned is not None  # Every call of a textbook function returns one.
    return node.returned


def _bound(node: Node) -> str:
    """What kind of bound a node returned. It is empty if the node returned its exact value."""
    value = _value(node)
    if node.proved == (value, value):
        return ""
    return "an upper bound" if value >= node.proved.high else "a lower bound"


def _chosen_child(node: Node) -> Node | None:
    _, move = node.answer
    return next((child for child in node.searched if child.move == move), None)

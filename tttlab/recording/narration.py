"""What the stepper says at each step of a search.

What a node "returns" is what the code did. What it "is worth" is what the leaves have proved.
"""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

from ..engine.orders import is_same_move
from ..support.wording import brief, in_words, listed, plural
from .cuts import explain_cut
from .nodes import NO_ANSWER, Node
from .ranges import UNKNOWN, Range, is_better
from .steps import Step

if TYPE_CHECKING:
    from .recording import Recording

MOST_LISTED = 9  # Values of an average, in one sentence.
BOUNDS = {"≤": "an upper bound", "≥": "a lower bound"}


class Narrator:
    """It describes a textbook search. students/narration.py adapts it to a user's function."""

    note = ""  # How to read its values.
    error: BaseException | None = None  # What the function raised. The steps then lead up to that.
    crash_text = ""
    uses_weighting = True
    first_mistake: Step | None = None

    def __init__(self, recording: Recording) -> None:
        self.root, self.words, self.options = recording.root, recording.words, recording.options
        self.mistake_steps: dict[Node, int] = {}  # The step at which each wrong node goes wrong.

    def principal_variation(self) -> list[Node]:
        """The line of play that the search expects, from the root."""
        line = [self.root]
        while child := self._chosen_child(line[-1]):
            line.append(child)
        return line

    def _chosen_child(self, node: Node) -> Node | None:
        _, move = node.answer
        return next((child for child in node.searched if is_same_move(child.move, move)), None)

    def sign_at(self, node: Node) -> int:
        """1 if a higher value at this node is better for MAX, and -1 if it is better for MIN."""
        return 1

    def wants_more(self, node: Node) -> bool:
        return node.view.maximizing == (self.sign_at(node) > 0)

    def label(self, node: Node, step: int) -> str:
        """What is written under a node at a step."""
        return self.words.badge(node.proved_at(step))

    def describe(self, step: Step) -> str:
        """A step's text, without its first capital and its last full stop."""
        node = step.at
        if step.kind == "enter":
            has_search = step.index < node.last_step and not node.is_leaf
            state = self._choices(node) if has_search else self._no_search(step)
            return f"{self.words.arrival(node)}. {state}"
        if step.child:
            effect = (
                self._averaged(step.child) if node.is_chance else self._compared(step, step.child)
            )
            return self._returned(step.child) + effect
        if step.kind == "cut":
            return self._cut(step)
        if node.parent is None:
            return f"the search is over: after {plural(step.nodes, 'node')}, {self._ending()}"
        if node.is_summary:
            below = plural(node.size - node.visited, "node")
            return f"after {below} below, which are counted but not drawn, {self._done(node)}"
        return self._done(node)

    def _value(self, node: Node) -> str:
        """What a node returned. It is empty if no call returned anything."""
        if node.returned is not None:
            return self.words.number(node.returned)
        return "" if node.answer is NO_ANSWER else brief(node.answer)

    def _bound(self, node: Node) -> str:
        """≤ or ≥ if the node returned only a bound."""
        value = node.returned or 0
        if node.proved == (value, value):
            return ""
        return "≤" if value >= node.proved.high else "≥"

    def _value_and_bound(self, node: Node) -> str:
        bound = self._bound(node)
        return f"{self._value(node)} ({BOUNDS[bound]})" if bound else self._value(node)

    def _worth(self, node: Node, proved: Range) -> str:
        name, value = self.words.name(node), self.words.worth(proved)
        if node.has_heuristic:
            return f"the heuristic value of {name} is {value}"
        return f"{name} is worth {value}"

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
        aim = "highest" if self.wants_more(node) else "lowest"
        return f"{mover} has {moves} and wants the {aim} value"

    def _leaf(self, node: Node) -> str:
        position = node.position
        if not position.is_over:
            return "This is the depth limit"
        if not self.words.on_board:
            return "This is a leaf" if self.words.on_tree else "The game is over"
        if not position.winner:
            return "The game is a draw"
        if self.options.depth_weighting:
            return f"{position.winner} has won with {in_words(position.moves_left, 'square')} left"
        return f"{position.winner} has won"

    def _no_search(self, step: Step) -> str:
        node, value = step.at, self._value_and_bound(step.at)
        if node.kind == "solved":
            return f"The solver proves that this position is worth {value}"
        if node.kind == "cached":
            seen = "This position or a mirror image" if self.options.symmetry else "This position"
            return f"{seen} is in the cache with the value {value}, so it is not searched again"
        use = "uses the heuristic value" if node.kind == "guess" else "returns the score"
        return f"{self._leaf(node)}, so the search {use} {value}"

    def _returned(self, child: Node) -> str:
        words, value = self.words, self._value_and_bound(child)
        if not value:
            return f"the search is done with {words.move(child)}"
        if words.on_tree and child.kind == "leaf" and not words.given_name(child):
            return f"the leaf returns {value}"
        return f"{words.move(child)} {'returns' if words.on_tree else 'gives'} {value}"

    def _averaged(self, child: Node) -> str:
        assert child.parent
        count = len(list(child.parent.view.moves()))
        if count == 1:
            return f". This is the only value {self.words.place(child.parent)}"
        return f". This is value {child.number + 1} of the {count} to be averaged"

    def _compared(self, step: Step, child: Node) -> str:
        """The test that the code makes of a child's value, and what follows from it."""
        words, node = self.words, step.at
        mover, maximizing = words.mover(node), node.view.maximizing
        *earlier, value = (each.answer[0] for each in node.children[: child.number + 1])
        best = max(earlier, default=-inf) if maximizing else min(earlier, default=inf)
        better = "higher" if maximizing else "lower"
        shown, best_so_far = words.number(best), f"{mover}'s best value so far {words.place(node)}"
        if not is_better(value, best, maximizing):
            return f". This is not {better} than {shown}, so {best_so_far} stays {shown}"
        if not earlier:
            text = f". This is {mover}'s first value {words.place(node)}"
        elif words.number(value) == shown:
            text = f". This wins the tie with {shown}, so it is {best_so_far}"
        else:
            text = f". This is {better} than {shown}, so it is {best_so_far}"
        if (proved := node.proved_at(step.index)) != UNKNOWN:
            text += f". Now {self._worth(node, proved)}"
        change = words.window_change(step)
        if step.window and not change:
            alpha, beta = map(words.number, step.window)
            change = f", and α stays at {alpha}" if maximizing else f", and β stays at {beta}"
        return text + change

    def _cut(self, step: Step) -> str:
        mover = self.words.mover(step.at)
        skips = f"the search skips {mover}'s {self.words.other_moves(step.at)}"
        if self.options.exact_horizon:
            return f"the solver has proved that {mover} can do no better, so {skips}"
        if self.first_mistake and self.first_mistake.index < step.index:
            return skips  # Any reason would depend on values that are known to be wrong.
        return explain_cut(step) or skips

    def _done(self, node: Node) -> str:
        words, worth = self.words, self._worth(node, node.proved)
        name, value = words.name(node), self._value(node)
        if node.is_summary:
            return worth
        if node.is_chance and len(node.children) > MOST_LISTED:
            return f"{worth}, the average of the {len(node.children)} values below it"
        if node.is_chance and len(node.children) > 1:
            return f"{worth}, the average of {listed([*map(self._value, node.children)])}"
        if bound := self._bound(node):
            return (
                f"{name} returns {value}, which is only {BOUNDS[bound]} because moves below it "
                f"were skipped. So {worth}"
            )
        if not node.has_heuristic and not self.options.chance:  # An average is often shown rounded.
            worth = f"{name} is worth exactly {value}"
        return f"{words.mover(node)} has no more moves to try, so {worth}"

    def _ending(self) -> str:
        root, words, options = self.root, self.words, self.options
        chosen = self._chosen_child(root)
        proved = chosen.proved if chosen and options.exact_horizon else root.proved
        text = self._worth(root, proved)
        if root.has_heuristic:
            text += f" (looking {in_words(options.max_depth or 0, 'move')} ahead)"
        if options.chance:
            text += f" on average if {words.side(False)} moves at random"
        elif words.on_board and not root.has_heuristic:
            text += f" (a win for {words.side(proved.low > 0)})" if proved.low else " (a draw)"
        if chosen:
            choice = "choice" if root.has_heuristic else "best move"
            text += f", and {words.mover(root)}'s {choice} is {words.move(chosen)}"
        return text

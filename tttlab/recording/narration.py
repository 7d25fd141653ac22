"""One plain sentence for each step of a textbook search, from what the leaves have proved."""

from math import inf

from ..support.wording import in_words, listed, plural
from .nodes import Node, Step
from .ranges import is_better
from .story import Review, Story

MOST_LISTED = 9  # Values of an average, in one sentence.


class TextbookReview(Review):
    def __init__(self, story: Story) -> None:
        self.words, self.options, self.steps = story.words, story.options, story.steps
        self.line, self.line_is_best_play = [story.root], not story.root.has_guess
        while child := _chosen_child(self.line[-1]):
            self.line.append(child)

    def label(self, node: Node, step: int) -> str:
        return self.words.badge(node.proved_at(step))

    def tell(self, step: Step) -> str:
        tellers = {"enter": self._enter, "back": self._back, "cut": self._cut, "done": self._done}
        return tellers[step.kind](step, step.at)

    def _is(self, node: Node) -> str:
        """A node that rests on guesses has no worth that anybody knows."""
        return f"{self.words.name(node)} is {'rated' if node.has_guess else 'worth'}"

    def _enter(self, step: Step, node: Node) -> str:
        words = self.words
        arrival, value = words.arrival(node), words.worth(node.proved)
        if node.kind == "leaf":
            return f"{arrival}: {self._leaf(node, value)}"
        if node.kind == "guess":
            return f"{arrival} and meets the depth limit, so {value} is a guess, not a result"
        if node.kind == "solved":
            return f"{arrival} and asks the solver, which proves that it is worth {value}"
        if node.kind == "cached":
            seen = "this position or its mirror image" if self.options.symmetry else "this position"
            found = f"was rated {value}" if node.has_guess else f"proved to be worth {value}"
            return f"{arrival}: the cache knows {seen}, which {found}, and that is enough"
        mover, choices = words.mover(node), len(list(node.view.moves()))
        mirrors = ", mirror images aside" if self.options.symmetry else ""
        if choices == 1:
            return f"{arrival}: {mover} has only one move{mirrors}"
        if node.is_chance:
            picks = f"{mover} picks one of {in_words(choices, 'move')} at random"
            return f"{arrival}: {picks}, so the search needs their average"
        aim = "highest" if node.view.maximizing else "lowest"
        moves = in_words(choices, "move") + (f"{mirrors}," if mirrors else "")
        return f"{arrival}: {mover} has {moves} and wants the {aim} value"

    def _leaf(self, node: Node, value: str) -> str:
        position = node.position
        if self.words.on_tree:
            return f"the game ends there, so its value is simply {value}"
        if not self.words.on_board:
            return f"the game is over, and scores {value}"
        if not position.winner:
            return "the board is full and nobody has won, which scores 0"
        if not self.options.depth_weighting:
            return f"{position.winner} has won, which scores {value}"
        spare = in_words(position.moves_left, "square")
        return f"{position.winner} has won with {spare} to spare, which scores {value}"

    def _back(self, step: Step, node: Node) -> str:
        assert step.child
        child, news = step.child, self._news(step.child)
        if node.is_chance:
            return f"{news}, {self._share_of_average(node, child)}"
        before_the_call = self.steps[child.first_step - 1]
        change = self.words.window_change(before_the_call, step)
        return f"{news}, {self._upshot(node, child, step.index)}{change}"

    def _upshot(self, node: Node, child: Node, index: int) -> str:
        """What a child's value means for the side that chooses at a node."""
        words, maximizing = self.words, node.view.maximizing
        mover, now = words.mover(node), node.proved_at(index)
        was_sure_of = node.proved_at(index - 1).sure_for(maximizing)
        is_sure_of = now.sure_for(maximizing)
        at_best = child.proved.hope_for(maximizing)
        standing = f"so {self._is(node)} {words.worth(now)}"
        if is_sure_of != was_sure_of:
            earlier = [each.proved.hope_for(maximizing) for each in node.children[: child.number]]
            if not earlier:
                return f"{mover}'s first result here, {standing}"
            if not any(is_better(each, is_sure_of, maximizing) for each in earlier):
                return f"{mover}'s best so far here, {standing}"
        elif not is_better(at_best, was_sure_of, maximizing):
            is_tie = child.proved.exact and at_best == was_sure_of
            verdict = "only ties with" if is_tie else "does not beat"
            return f"which {verdict} the {words.number(was_sure_of)} that {mover} already has here"
        elsewhere = _guarantee(node, maximizing, index)
        if not is_better(at_best, elsewhere, maximizing):
            return f"which does not beat the {words.number(elsewhere)} that {mover} has elsewhere"
        return standing

    def _news(self, child: Node) -> str:
        value = self.words.worth(child.proved)
        if self.words.on_tree and child.kind == "leaf":
            return f"the {value} comes back"
        return f"{self.words.move(child)} gives {value}"

    def _share_of_average(self, node: Node, child: Node) -> str:
        count = len(node.children)
        if count == 1:
            return "the only result here"
        return f"result {child.number + 1} of the {count} to be averaged"

    def _average(self, node: Node) -> str:
        values = [self.words.worth(child.proved) for child in node.children]
        results = listed(values) if len(values) <= MOST_LISTED else f"its {len(values)} results"
        return f"{self._is(node)} {self.words.worth(node.proved)}, the average of {results}"

    def _cut(self, step: Step, node: Node) -> str:
        words, maximizing = self.words, node.view.maximizing
        if self.options.exact_horizon:
            rest = f"its {words.other_moves(node)} can be left"
            return f"the solver has proved that {words.mover(node)} can do no better, so {rest}"
        here = node.proved_at(step.index).sure_for(maximizing)
        elsewhere = _guarantee(node, not maximizing, step.index)
        reason = words.cut(node, here, elsewhere, maximizing)
        return f"going by the guesses, {reason}" if self.line[0].has_guess else reason

    def _done(self, step: Step, node: Node) -> str:
        words, value = self.words, self.words.worth(node.proved)
        if node.parent is None:
            return self._ending(step, node)
        if node.is_summary:
            below = plural(node.size - node.visited, "node")
            return f"after {below} below it, counted but not drawn, {self._is(node)} {value}"
        if node.is_chance and len(node.children) > 1:
            return self._average(node)
        if node.proved.exact:
            if node.has_guess:
                value = f"{value}, going by guesses"
            elif not self.options.chance:  # An average is often shown rounded.
                value = f"exactly {value}"
            return f"{words.mover(node)} has no more moves to try, so {self._is(node)} {value}"
        found = f"it is {'rated' if node.has_guess else 'worth'} {value}"
        return f"the search leaves {words.name(node)} having shown only that {found}: a bound"

    def _ending(self, step: Step, root: Node) -> str:
        words, options = self.words, self.options
        proved = self.line[-1].proved if options.exact_horizon else root.proved
        text = f"after {plural(step.nodes, 'node')}, {self._is(root)} {words.worth(proved)}"
        is_average = options.chance and not root.is_leaf
        if root.has_guess:
            text += f" looking {in_words(options.max_depth or 0, 'move')} ahead"
        elif words.on_board and not is_average:
            text += f" (a win for {words.side(proved.low > 0)})" if proved.low else " (a draw)"
        if is_average:
            text += f" on average if {words.side(False)} moves at random"
        if len(self.line) > 1:
            choice = "choice" if root.has_guess else "best move"
            text += f", and {words.mover(root)}'s {choice} is {words.move(self.line[1])}"
        return f"the search is over: {text}"


def _chosen_child(node: Node) -> Node | None:
    _, move = node.visit.returned
    return next((child for child in node.searched if child.move == move), None)


def _guarantee(node: Node, maximizing: bool, step: int) -> float:
    """The best that one side has made sure of at the nodes above this one."""
    above = [each for each in node.lineage()[:-1] if each.view.maximizing == maximizing]
    sure = [each.proved_at(step).sure_for(maximizing) for each in above]
    return max(sure, default=-inf) if maximizing else min(sure, default=inf)

"""What the stepper shows and says of a student's function: what it did, in its own numbers."""

from ..engine.truth import best_moves, true_value
from ..recording.cuts import explain_cut
from ..recording.nodes import NO_ANSWER, Node
from ..recording.ranges import Range
from ..recording.recording import Narrator, Recording
from ..recording.steps import Step
from ..support.checks import is_number
from ..support.wording import brief, in_words, plural
from .limits import in_words as error_in_words
from .mistakes import Audit, horizon, may_be_clamped
from .readings import SIGNS, Scale, Values, is_best
from .runs import Run

NOT_FOLLOWED = (
    "tttlab could not follow a search: the code never called itself on a position with one more "
    "move. A board of its own must be nine cells in an argument, an attribute or a global. If it "
    "remembers answers from an earlier run, empty its cache."
)
SCALE_NOTES = {
    "X": "",
    "O": "On your function's scale, higher is better for {min}.",
    "mover": "Your function's values are for the side to move, so the sign changes at each level.",
    "last mover": "Your function's values are for the side that has just moved.",
}


class StudentNarrator(Narrator):
    """`other_leaves` are from another search by the program, and help to show its scale.

    Unless the program `may_guess`, a depth limit is no excuse for a wrong answer.
    """

    def __init__(
        self, recording: Recording, run: Run, other_leaves: Values, may_guess: bool
    ) -> None:
        self.recording, self.run, self.words, root = recording, run, recording.words, recording.root
        self.other_leaves, self.horizon = other_leaves, horizon(root)
        self.heeds_weighting = run.walker.used_score and not run.uses_own_board
        is_estimate = root.has_guess or recording.options.chance or (may_guess and self.horizon)
        self.true = None if is_estimate or root.is_leaf else true_value(root.position)
        self.audit = self._audit(is_answer_wrong=False)
        if not run.crash and not root.is_leaf and (why := self._fault_in_the_answer()):
            self.audit = self._audit(is_answer_wrong=self.true is not None)
            self.audit.blame(root, why)
        if run.crash:
            self.crash_text, self.first_mistake = error_in_words(run.crash), recording.steps[-1]
        if self.audit.mistakes:
            self.first_mistake = recording.steps[
                min(each.step for each in self.audit.mistakes.values())
            ]
        self.note = SCALE_NOTES[self.audit.scale.scores_for].format(min=self.words.side(False))
        if not root.tried and not root.is_leaf and not run.crash:
            self.note = NOT_FOLLOWED
        if root.returned is None:
            root.returned = run.answer.value
        self.principal_variation = [root]
        while not run.crash and (child := self._chosen_child(self.principal_variation[-1])):
            self.principal_variation.append(child)

    def _audit(self, is_answer_wrong: bool) -> Audit:
        """On a scale that makes all of the search right, or else on that of its finished games."""
        root, run = self.recording.root, self.run
        leaves = [node for node in root.walk() if node.kind == "leaf" and not node.fault]
        values = [(n.position, n.returned or 0) for n in leaves if not may_be_clamped(n)]
        values += self.other_leaves
        names = run.call.possible_scales if run.call.roots else SIGNS
        scales = [Scale(name).fitted_to(values) for name in names]
        audits = [Audit(root, self.words, scale, is_answer_wrong) for scale in scales]
        audits.sort(key=lambda audit: (audit.scale.merit(values), audit.agreement()), reverse=True)
        rivals = [audit for audit in audits if audit.uses_scores == audits[0].uses_scores]
        return next((audit for audit in rivals if not audit.mistakes), audits[0])

    def _fault_in_the_answer(self) -> str:
        root, audit, words, true = self.recording.root, self.audit, self.words, self.true
        reading, (_, value, move, _) = self.run.reading, self.run.answer
        if reading.has_value and value is None:
            return "a value is needed"
        if reading.has_move and move is None:
            return "it gives no legal move"
        if true is None:
            return ""
        if move is not None and not is_best(move, root.position):
            worse = audit.result(root, true_value(root.position.play(move)) or 0)
            best = words.move_from(root, best_moves(root.position)[0])
            return f"that move leads to {worse}, and {best} leads to {audit.result(root, true)}"
        # A user may give the root a narrow window, or a value on a scale that nothing shows.
        if (
            value is None
            or audit.bounds.get(root)
            or (self.run.call.roots and value != root.returned)
        ):
            return ""
        scale = audit.scale if self.run.call.roots else reading.scale
        error = audit.error(scale, value, root, Range(true, true))
        return audit.why(root, error, Range(true, true)) if error else ""

    def _chosen_child(self, node: Node) -> Node | None:
        """The child whose move was returned, or else the first whose value was."""
        if node.parent is None and self.run.reading.has_move:
            return next((c for c in node.searched[::-1] if c.move == self.run.answer.move), None)
        if node.returned is None or node.is_chance:
            return None
        for_max = self.audit.for_max
        return min(node.searched, key=lambda c: abs(for_max(c) - for_max(node)), default=None)

    def label(self, node: Node, step: int) -> str:
        if step < node.last_step or node.raised:
            return "?"
        return "" if node.returned is None else f"{self._bound(node)} {self._value(node)}".strip()

    def wants_more(self, node: Node) -> bool:
        return node.view.maximizing == (self.audit.scale.sign_at(node.view) > 0)

    def mistake_step(self, node: Node) -> int | None:
        return self.audit.mistakes[node].step if node in self.audit.mistakes else None

    def _bound(self, node: Node) -> str:
        direction = self.audit.bounds.get(node, 0) * self.audit.scale.sign_at(node.view)
        return {1: "≤", 0: "", -1: "≥"}[direction]

    def _value(self, node: Node) -> str:
        if node.returned is not None:
            return self.words.number(node.returned)
        return "" if node.answer is NO_ANSWER else brief(node.answer)

    def describe(self, step: Step) -> str:
        if step.kind == "crash":
            return f"your function stops here with an error: {self.crash_text}".rstrip(".")
        tellers = {"enter": self._enter, "back": self._back, "cut": self._cut, "done": self._done}
        text = tellers[step.kind](step, step.at)
        if self.mistake_step(step.at) == step.index:
            text += f", but {self.audit.mistakes[step.at].why}"
        return text

    def _enter(self, step: Step, node: Node) -> str:
        words, position = self.words, node.position
        if node.fault:
            return f"your function calls itself again, with {words.move(node)} marked"
        arrival, mover = words.arrival(node), words.mover(node)
        if not node.visited:
            return f"{arrival}. This is a cache hit, so your function makes no call"
        if position.is_over and words.on_board:
            state = f"{position.winner} has won" if position.winner else "The game is a draw"
        elif node.is_leaf:
            state = "This is a leaf" if position.is_over else "This is the depth limit"
        elif step.index < node.last_step:
            state = f"{mover} has {in_words(len(list(node.view.moves())), 'move')}"
            if node.is_chance:
                state += " and picks at random, so the value here should be their average"
        elif node.kind == "cached" and not self.horizon:
            state = "This position came up before (a cache hit)"
        else:
            state = "The game is not over, but the search goes no deeper"
        if step.index == node.last_step and (value := self._value(node)):
            state += f", and your function returns {value}"
        return f"{arrival}. {state}"

    def _back(self, step: Step, node: Node) -> str:
        assert step.child
        words, child, sign_at = self.words, step.child, self.audit.scale.sign_at
        move, value = words.move(child), self._value(child)
        text = f"{move} gives {value}" if value else f"your function is done with {move}"
        if child.returned and sign_at(child.view) != sign_at(node.view):
            text += f", which is {words.number(-child.returned)} for the other side"
        return text + words.window_change(step)

    def _cut(self, step: Step, node: Node) -> str:
        skips = f"your function skips {self.words.mover(node)}'s {self.words.other_moves(node)}"
        if self.first_mistake and self.first_mistake.index < step.index:
            return skips  # Any reason would rest on values that are known to be wrong.
        sign_at = self.audit.scale.sign_at
        return explain_cut(step, lambda each: sign_at(each.view)) or skips

    def _done(self, step: Step, node: Node) -> str:
        if node.parent is None:
            return f"the search is over: after {plural(step.nodes, 'node')}, {self._ending(node)}"
        text = "your function goes back up"
        if value := self._value(node):
            text = f"your function returns {value} {self.words.place(node)}"
        if bound := self._bound(node):
            text += f". This is only {'an upper' if bound == '≤' else 'a lower'} bound"
        if node.is_summary:
            below = plural(node.size - node.visited, "node")
            return f"after {below} below, which are counted but not drawn, {text}"
        return text

    def _ending(self, root: Node) -> str:
        raw, value, move, _ = self.run.answer
        if move is None:
            shown = self.words.number(raw) if is_number(raw) else brief(raw)
            return f"your function returns {shown}"
        chosen = self.words.move_from(root, move)
        if self.run.call.kind == "picked":
            return f"tttlab picks {chosen}, to which your function gives the best value"
        returns = "" if value is None else f"returns {self.words.number(value)} and "
        return f"your function {returns}chooses {chosen}"

"""What the stepper shows and says of a student's function: what it did, in its own numbers."""

from ..board import Board
from ..engine.orders import is_same_move
from ..position import Position
from ..recording.narration import BOUNDS, Narrator
from ..recording.nodes import Node
from ..recording.recording import Recording
from ..recording.steps import Step
from ..support.checks import is_number
from ..support.wording import brief
from .limits import in_words
from .mistakes import audit_of, horizon
from .readings import Scale, Values
from .runs import Run

NOT_FOLLOWED = (
    "tttlab could not follow a search: the code never called itself on a position with one more "
    "move. A board of its own must be nine cells in an argument, an attribute or a global. If it "
    "remembers answers from an earlier run, empty its cache."
)
SCALE_NOTES = {
    "X": "",
    "O": "A higher value is better for {min}.",
    "mover": "Each value is for the side to move, so the sign changes at each level.",
    "last mover": "Each value is for the side that has just moved.",
}


def scale_note(scale: Scale, position: Position) -> str:
    return SCALE_NOTES[scale.scores_for].format(min="O" if isinstance(position, Board) else "MIN")


class StudentNarrator(Narrator):
    """It says what the function returned, and never why, since the code could be anything."""

    def __init__(
        self, recording: Recording, run: Run, other_leaves: Values, may_estimate: bool
    ) -> None:
        """Without `may_estimate`, a wrong answer is a mistake even at a depth limit."""
        super().__init__(recording)
        root, self.run = self.root, run
        self.horizon = horizon(root)
        self.uses_weighting = run.walker.used_score and not run.uses_own_board
        stops_early = bool(may_estimate and self.horizon)
        is_estimate = root.has_heuristic or self.options.chance or stops_early
        self.audit = audit_of(recording, run, other_leaves, is_estimate)
        self.mistake_steps = {node: each.step for node, each in self.audit.mistakes.items()}
        if run.crash:
            self.crash_text, last = in_words(run.crash), recording.steps[-1]
            self.mistake_steps.setdefault(last.at, last.index)
        if self.mistake_steps:
            self.first_mistake = recording.steps[min(self.mistake_steps.values())]
        is_followed = root.tried or root.is_leaf or run.crash
        note = scale_note(self.audit.scale, root.position)
        self.note = note if is_followed else NOT_FOLLOWED
        is_ours = getattr(run.call.function, "__module__", "") == "tttlab.algorithms"
        self.function = "the function" if is_ours else "your function"
        if root.returned is None:
            root.returned = run.answer.value

    def _chosen_child(self, node: Node) -> Node | None:
        """The child whose move was returned, or else the first whose value was."""
        if self.run.crash:
            return None
        if node.parent is None and self.run.reading.has_move:
            move = self.run.answer.move
            return next((c for c in node.searched[::-1] if is_same_move(c.move, move)), None)
        if node.returned is None or node.is_chance:
            return None
        for_max = self.audit.for_max
        return min(node.searched, key=lambda c: abs(for_max(c) - for_max(node)), default=None)

    def sign_at(self, node: Node) -> int:
        return self.audit.scale.sign_at(node.view)

    def label(self, node: Node, step: int) -> str:
        if step < node.last_step or node.raised:
            return "?"
        return "" if node.returned is None else f"{self._bound(node)} {self._value(node)}".strip()

    def describe(self, step: Step) -> str:
        node = step.at
        if step.kind == "crash":
            return f"{self.function} stops here with an error: {self.crash_text}".rstrip(".")
        if step.kind == "enter" and node.fault:
            text = f"{self.function} calls itself again, with {self.words.move(node)} marked"
        elif self.note == NOT_FOLLOWED and step.index == self.root.last_step:
            text = self._ending()  # The number of nodes is not known.
        else:
            text = super().describe(step)
        return f"{text}, but {self.audit.mistakes[node].why}" if step.is_mistake else text

    def _bound(self, node: Node) -> str:
        return {1: "≤", 0: "", -1: "≥"}[self.audit.bounds.get(node, 0) * self.sign_at(node)]

    def _no_search(self, step: Step) -> str:
        node, value = step.at, self._value_and_bound(step.at)
        if not node.visited:
            return f"This is a cache hit, so {self.function} makes no call"
        if node.is_leaf:
            state = self._leaf(node)
        elif node.kind == "cached" and not self.horizon:
            state = "This position came up before (a cache hit)"
        else:
            state = "The game is not over, but the search goes no deeper"
        returns_now = value and step.index == node.last_step
        return f"{state}, and {self.function} returns {value}" if returns_now else state

    def _compared(self, step: Step, child: Node) -> str:
        words, sign, text = self.words, self.sign_at(step.at), ""
        if child.returned and self.sign_at(child) != sign:
            text = f". For {words.side(sign > 0)} this is {words.number(-child.returned)}"
        return text + words.window_change(step)

    def _done(self, node: Node) -> str:
        value, bound = self._value(node), self._bound(node)
        if not value:
            return f"{self.function} goes back up"
        text = f"{self.function} returns {value} {self.words.place(node)}"
        return f"{text}. This is only {BOUNDS[bound]}" if bound else text

    def _ending(self) -> str:
        raw, value, move, _ = self.run.answer
        if move is None:
            shown = self.words.number(raw) if is_number(raw) else brief(raw)
            return f"{self.function} returns {shown}"
        chosen = self.words.move_from(self.root, move)
        if self.run.call.kind == "picked":
            return f"tttlab picks {chosen}, to which your function gives the best value"
        returns = "" if value is None else f"returns {self.words.number(value)} and "
        return f"{self.function} {returns}chooses {chosen}"

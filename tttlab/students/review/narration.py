"""One plain sentence for each step of a student's function: what it did, in its own numbers."""

from collections.abc import Sequence

from ...recording.nodes import Node, Step
from ...recording.wording import Words
from ...support.wording import brief, in_words, plural
from ...tracing.visits import NOTHING
from ..reading.answers import Answer
from ..reading.scales import Favours
from .audit import Audit


class StudentNarrator:
    def __init__(
        self, words: Words, audit: Audit, steps: Sequence[Step], answer: Answer | None, crash: str
    ) -> None:
        self.words, self.audit, self.steps = words, audit, steps
        self.answer, self.crash = answer, crash

    def tell(self, step: Step) -> str:
        if step.kind == "crash":
            return f"your function stops here with an error: {self.crash}".rstrip(".")
        tellers = {"enter": self._enter, "back": self._back, "cut": self._cut, "done": self._done}
        text = tellers[step.kind](step, step.at)
        mistake = self.audit.mistakes.get(step.at)
        return f"{text}, but {mistake.why}" if mistake and mistake.step == step.index else text

    def scale_note(self) -> str:
        """How to read its values, if not as tttlab's own are read."""
        scale, side = self.audit.scale, self.words.side
        if scale.favours is Favours.MAX:
            return ""
        if scale.favours is Favours.MIN:
            return f"On your function's scale, higher is better for {side(False)}."
        whose = (
            "the side to move" if scale.favours is Favours.MOVER else "the side that has just moved"
        )
        return (
            f"On your function's scale, higher is better for {whose}, so signs flip at each level."
        )

    def _returned(self, node: Node) -> str:
        if node.returned is not None:
            return self.words.number(node.returned)
        return "" if node.visit.returned is NOTHING else brief(node.visit.returned)

    def _enter(self, step: Step, node: Node) -> str:
        words, mistake = self.words, self.audit.mistakes.get(node)
        if node.visit.fault:
            if mistake and mistake.step == step.index:
                return f"your function calls itself again, with {words.move(node)} marked"
            return "your function calls itself on a board that is not one legal move further on"
        arrival, returned = words.arrival(node), self._returned(node)
        if not node.visited:
            return f"{arrival}: a cache hit, so your function makes no call"
        if node.is_leaf:
            state = f"{arrival}: {self._state(node)}"
            is_end = returned and step.index == node.last_step
            return f"{state}, and your function returns {returned}" if is_end else state
        if step.index < node.last_step:
            choices = in_words(len(list(node.view.moves())), "move")
            return f"{arrival}: {words.mover(node)} has {choices}"
        is_hit = node.kind == "cached" and not self.audit.has_horizon
        seen = "this position came up before (a cache hit)" if is_hit else "the game is not over"
        deed = f"returns {returned} and goes no deeper" if returned else "goes no deeper"
        return f"{arrival}: {seen}, and your function {deed}"

    def _state(self, node: Node) -> str:
        position = node.position
        if not position.is_over:
            return "that is the depth limit"
        if not self.words.on_board:
            return "the game is over"
        return f"{position.winner} has won" if position.winner else "the board is full, a draw"

    def _back(self, step: Step, node: Node) -> str:
        assert step.child
        words, child = self.words, step.child
        move, returned = words.move(child), self._returned(child)
        if not returned:
            text = f"your function is done with {move}"
        elif child.returned and self.audit.scale.alternates:
            turned = words.number(-child.returned)
            text = f"{move} gives {returned}, which is {turned} from the other side"
        else:
            text = f"{move} gives {returned}"
        return text + words.window_change(self.steps[child.first_step - 1], step)

    def _cut(self, step: Step, node: Node) -> str:
        words, audit, maximizing = self.words, self.audit, node.view.maximizing
        mover, others = words.mover(node), words.other_moves(node)
        skips = f"your function searches none of {mover}'s {others}"
        if len(node.untried) == 1:
            skips = f"your function does not search {mover}'s {others}"
        if audit.first_step is not None and audit.first_step < step.index:
            return skips  # Any reason would rest on values that are known to be wrong.
        if node in audit.sound_cuts and audit.by_outcome:
            return f"{mover}'s {others} cannot change who wins, and your function stops here"
        if node in audit.sound_cuts:
            sign = audit.scale.sign_at(node.view)
            here, elsewhere = (sign * value for value in audit.sound_cuts[node])
            reason = words.cut(node, here, elsewhere, maximizing == (sign > 0))
            if audit.scale.alternates:
                reason = f"counting from {words.side(sign > 0)}'s side, {reason}"
            return f"going by the guesses, {reason}" if audit.has_horizon else reason
        sure = node.proved.sure_for(maximizing)
        if words.on_board and not node.has_guess and (sure > 0 if maximizing else sure < 0):
            return f"{mover} has found a win here, and {skips}"
        if step.window and step.window[0] >= step.window[1]:
            return f"α ≥ β, and {skips}"
        if any(
            each.returned is None or each.kind == "stopped"
            for each in node.walk()
            if each.kind != "skipped"
        ):
            return skips
        return f"{skips}, though the values that came back do not justify that by themselves"

    def _done(self, step: Step, node: Node) -> str:
        if node.parent is None:
            return self._ending(step, node)
        returned, name = self._returned(node), self.words.given_name(node)
        place = f"at {name}" if name else "here"
        text = (
            f"your function returns {returned} {place}" if returned else "your function goes back"
        )
        if node.is_summary:
            below = plural(node.size - node.visited, "node")
            return f"after {below} below, counted but not drawn, {text}"
        return text

    def _ending(self, step: Step, root: Node) -> str:
        words, answer = self.words, self.answer
        deeds = []
        if answer and answer.value is None and root.returned is not None:
            deeds.append(f"rates the position {words.number(root.returned)}")
        if answer and answer.value is not None:
            deeds.append(f"returns {words.number(answer.value)}")
        if answer and answer.move is not None:
            deeds.append(f"chooses {words.move_from(root, answer.move)}")
        elif answer and answer.value is None:
            deeds.append(f"returns {brief(answer.raw)}")
        elif answer and answer.gives_move:
            deeds.append(f"gives {brief(answer.named)} as its move")
        nodes = plural(step.nodes, "node")
        return f"the search is over: after {nodes}, your function {' and '.join(deeds)}"

"""ask(): a multiple-choice question that explains each answer."""

from collections.abc import Mapping

from .panel import Panel
from .saved_work import SavedWork


def ask(question: str, choices: Mapping[str, str], *, right: str) -> "Question":
    """A question to click on. `choices` maps each answer to what to say about it.

    >>> ask("Who begins?", {"X": "Always.", "O": "Only if you say so."}, right="X")
    <Question: run this cell to answer>
    """
    if right not in choices:
        raise ValueError(f"The right answer, {right!r}, is not among the choices.")
    return Question(question, choices, right)


class Question(Panel):
    template, description = "question.html", "Question: run this cell to answer"

    def __init__(self, question: str, choices: Mapping[str, str], right: str) -> None:
        super().__init__()
        self.question, self.choices, self.right = question, choices, right
        self.work = SavedWork(question, question, list(choices))
        with self.changing():
            saved = self.work.load()
            self.chosen = saved if saved in list(choices) else None
            if self.work.is_in_the_old_form:
                self._save()

    def _save(self) -> None:
        text = "" if self.chosen is None else str(self.chosen)
        self.work.save(self.chosen, text, self.chosen == self.right)

    def do_choose(self, choice: str) -> None:
        self.chosen = list(self.choices)[int(choice)]
        self._save()

    def do_afresh(self, _: None) -> None:
        self.chosen = None
        self._save()

"""ask(): a multiple-choice question that explains each answer."""

from collections.abc import Mapping
from typing import Any

from .panel import Panel
from .saved_work import SavedWork


def ask(question: str, choices: Mapping[Any, str], *, right: Any) -> "Question":
    """A question to click on. `choices` maps each answer to what to say about it.

    `right` is the right answer, or a list of answers that are all right.

    >>> ask("Who begins?", {"X": "Always.", "O": "Only if you say so."}, right="X")
    <Question: run this cell to answer>
    """
    if not isinstance(choices, Mapping):
        raise TypeError('choices must be a dict, such as {"Yes": "Why it is right.", "No": "…"}.')
    answers = list(choices)
    is_several = isinstance(right, list | tuple | set) and right not in answers
    right = list(right) if is_several else [right]
    if not right or any(each not in answers for each in right):
        raise ValueError(f"A right answer is missing, or is not among the choices {answers}.")
    return Question(question, choices, right)


class Question(Panel):
    template, description = "question.html", "Question: run this cell to answer"

    def __init__(self, question: str, choices: Mapping[Any, str], right: list[Any]) -> None:
        super().__init__()
        self.question, self.choices, self.right = question, choices, right
        self.work, self.chosen = SavedWork(question, question, list(choices)), None
        with self.changing():
            for choice in choices:
                if self.work.answer.work in (choice, str(choice)):
                    self._choose(choice)

    def _choose(self, choice: Any) -> None:
        self.chosen = choice
        text = "" if choice is None else str(choice)
        self.work.record(text, choice in self.right)
        self.work.save(text or None)

    def do_choose(self, number: str) -> None:
        self._choose(list(self.choices)[int(number)])

    def do_afresh(self, _: None) -> None:
        self._choose(None)

"""read(): the one way from a student's function, module or file to something that can be run."""

from typing import Any

from ..position import Position
from ..recording.story import Program
from .marking.sparring import Sparring
from .reading.adapting import program_for


class Source:
    def __init__(self, given: Any) -> None:
        self.given = given

    def program_for(self, position: Any) -> tuple[Position, Program]:
        """The position that is meant, which may be a board of its own kind, and the program."""
        return program_for(position, self.given)

    def as_opponent(self) -> Sparring:
        return Sparring(self.given)


def read(given: Any) -> Source:
    return Source(given)

"""A kernel hides exit() and quit(), and has its own input(). A file must not notice."""

import pytest
from jupyter_client.manager import run_kernel

from ..helpers import PROGRAMS

pytestmark = pytest.mark.slow
ENDS_BY_EXIT = (PROGRAMS / "global_dict.py").read_text("utf-8")


@pytest.fixture(scope="module")
def kernel():
    with run_kernel() as client:
        yield client


@pytest.mark.parametrize("ending", ["exit()", "quit()", "input('Press Enter')"])
def test_a_file_may_end_its_game_as_a_script_does(kernel, submit, ending):
    file = str(submit(text=ENDS_BY_EXIT.replace("exit()", ending)))
    prompts = []

    def answer(request):
        prompts.append(request["content"]["prompt"])
        kernel.input("")

    cell = f"""
from tttlab import Board, record
recording = record(Board("XXO/OO./XX."), {file!r})
assert (recording.first_mistake is None) == {"input" not in ending}
"""
    reply = kernel.execute_interactive(cell, allow_stdin=True, stdin_hook=answer)["content"]
    assert (reply.get("evalue"), prompts) == (None, [])

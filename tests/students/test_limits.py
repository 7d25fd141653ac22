"""A program that passes a limit is stopped, and leaves Python as it was."""

import os
import random
import sys
import threading
from itertools import count

import pytest

from tttlab import search
from tttlab.students import limits, program
from tttlab.students.limits import LimitError, guarded


def no_poll():
    return False


def spins():
    while True:
        pass


def test_the_line_that_was_running_is_named():
    before = set(threading.enumerate())
    with pytest.raises(LimitError, match=r"after 0\.01 seconds\. Line \d+, in spins"):
        guarded(spins, 0.01, no_poll)
    assert set(threading.enumerate()) <= before


def test_code_that_catches_everything_is_paused_and_the_user_is_told(monkeypatch):
    turns = count()

    def retries():
        while True:
            try:
                while True:
                    next(turns)
            except:  # noqa: E722
                pass

    monkeypatch.setattr(limits, "STOP_TRIES", 3)
    stdout = sys.stdout
    with pytest.raises(LimitError, match="has paused it"):
        guarded(retries, 0.01, no_poll)
    threading.Event().wait(0.2)
    first = next(turns)
    threading.Event().wait(0.05)
    assert next(turns) == first + 1 and sys.stdout is stdout


def test_a_halt_just_as_the_work_ends_harms_no_other_thread(monkeypatch):
    unhandled, interval, stdout = [], sys.getswitchinterval(), sys.stdout
    monkeypatch.setattr(threading, "excepthook", unhandled.append)
    monkeypatch.setattr(limits, "POLL_SECONDS", 0)
    sys.setswitchinterval(1e-6)
    results = []
    try:
        for size in range(0, 4000, 80):
            try:
                guarded(lambda size=size: [n for n in range(size)], 1e-9, no_poll)  # noqa: C416
            except LimitError:
                other = threading.Thread(target=results.append, args=[size])
                other.start()
                other.join()
                assert results[-1] == size
    finally:
        sys.setswitchinterval(interval)
    assert unhandled == [] and sys.stdout is stdout


def test_pythons_settings_are_put_back():
    def meddles():
        sys.setrecursionlimit(99_999)
        random.seed(1)
        os.chdir("..")

    before = sys.getrecursionlimit(), random.getstate(), os.getcwd()
    guarded(meddles, 60, no_poll)
    assert (sys.getrecursionlimit(), random.getstate(), os.getcwd()) == before


def test_a_search_says_that_it_was_the_loading_that_did_not_end(tmp_path, monkeypatch):
    monkeypatch.setattr(program, "LOADING_SECONDS", 0.05)
    file = tmp_path / "endless.py"
    file.write_text("tttlab_move = 1\nwhile tttlab_move:\n    pass\n", "utf-8")
    with pytest.raises(LimitError, match="never finished loading"):
        search("XO./.X./...", file)

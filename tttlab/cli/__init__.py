"""The tttlab command."""

import signal
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from ..support.checks import seconds
from ..support.wording import for_console
from . import launch

DEFAULT_FOLDER = "tttlab-lessons"
OWN_OPTIONS = ("--copy-only", "--version", "--help", "-h")
# Jupyter's options that take no value, so that a word after one of them is the folder.
JUPYTER_FLAGS = ("--no-browser", "--allow-root", "--debug", "--expose-app-in-browser", "-y")
OTHER_COMMANDS = """Options that tttlab does not know go to JupyterLab: tttlab my-folder --port 9000

other commands, each with its own --help:
  tttlab play             serve the game alone as a web page
  tttlab check FILE...    mark students' minimax programs
  tttlab worksheet PDF    write alpha-beta exercises and their answer key"""


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:2], "--help"]
    elif arguments == ["version"]:
        arguments = ["--version"]
    commands = {"play": play, "check": check, "worksheet": worksheet}
    command = commands[arguments.pop(0)] if arguments and arguments[0] in commands else lessons
    try:
        return command(arguments)
    except (ValueError, OSError) as error:
        print(for_console(f"tttlab: {error}"), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def say(text: str) -> None:
    # A student's error message must not be able to steer the terminal.
    printable = "".join(
        letter if letter.isprintable() or letter == "\n" else "?" for letter in text
    )
    print(for_console(printable), flush=True)


def lessons(arguments: list[str]) -> int:
    parser = ArgumentParser(
        "tttlab",
        description="Copy the minimax lessons into a folder and open the first in JupyterLab.\n"
        "Notebooks that are there already are never overwritten.",
        epilog=OTHER_COMMANDS,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    about = f"default: this folder if the lessons are in it, or else {DEFAULT_FOLDER}"
    parser.add_argument("folder", nargs="?", help=about)
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument("--version", action="version", version=f"tttlab {version('tttlab')}")
    ours, jupyters = _split_options(arguments)
    given = parser.parse_args(ours)
    usual = "." if launch.has_lessons(Path()) else DEFAULT_FOLDER
    folder = Path(given.folder or usual).expanduser()
    for kept in launch.copy_lessons(folder):
        say(f"Kept your {kept.name}. For a fresh copy, rename it and run this again.")
    say(f"The lessons are in {folder.resolve()}")
    return 0 if given.copy_only else launch.open_lab(folder, jupyters)


def _split_options(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Ours and Jupyter's. In `--port 9000`, the 9000 names no folder."""
    ours, jupyters, expects_value = list[str](), list[str](), False
    for word in arguments:
        is_option = word.startswith("-")
        is_ours = word in OWN_OPTIONS if is_option else not expects_value
        (ours if is_ours else jupyters).append(word)
        expects_value = is_option and "=" not in word and word not in (*OWN_OPTIONS, *JUPYTER_FLAGS)
    return ours, jupyters


def play(arguments: list[str]) -> int:
    about = "Serve the game alone as a web page. Other options go to Voilà."
    parser = ArgumentParser("tttlab play", description=about, allow_abbrev=False)
    parser.add_argument(
        "--theme", choices=["light", "dark"], help="default: as each visitor's device"
    )
    given, options = parser.parse_known_args(arguments)
    return launch.serve_game(given.theme, options)


def check(arguments: list[str]) -> int:
    from ..students.classes.batch import check_files
    from ..students.contract import Stated

    about = (
        "Mark minimax programs. Exits 0 only if all are correct. It runs them: it is no sandbox."
    )
    parser = ArgumentParser("tttlab check", description=about, allow_abbrev=False)
    kinds = ".py files, notebooks, folders or zips"
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help=kinds)
    parser.add_argument(
        "--csv", help="write a row for each student to this spreadsheet, or update it"
    )
    parser.add_argument("--function", help="the name of the function to call with a Board")
    parser.add_argument("--returns", help='value, move, "value, move" or "move, value"')
    parser.add_argument("--scores-for", help="whom a high value is good for: X, O or mover")
    parser.add_argument("--plays", help="the side that the programs play: X, O or both")
    parser.add_argument("--time-limit", type=float, default=60, help="seconds a file (default: 60)")
    given = parser.parse_intermixed_args(arguments)
    time_limit = seconds("--time-limit", given.time_limit)
    stated = Stated(given.returns, given.scores_for, given.plays, given.function).checked()
    # Being told to stop is handled as Ctrl+C is, which ends the students' programs too.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        marks = check_files(
            given.files, stated=stated, time_limit=time_limit, csv=given.csv, show=say
        )
    finally:
        signal.signal(signal.SIGTERM, previous)
    say(marks.tally())
    return 0 if all(mark.verdict == "correct" for mark in marks.rows) else 1


def worksheet(arguments: list[str]) -> int:
    from ..exercises.worksheets import worksheet

    about = "Write a PDF of trees to trace by hand, and its answer key beside it."
    parser = ArgumentParser("tttlab worksheet", description=about, allow_abbrev=False)
    add = parser.add_argument
    add("path", metavar="PDF")
    add("--tree", action="append", dest="trees", metavar="TREE", help="a tree of your own, as text")
    add("--count", type=int, default=4, help="random trees (default: 4)")
    add("--seed", type=int, help="the same seed gives the same sheet")
    add("--branching", type=int, default=2, help="moves a node (default: 2)")
    add("--depth", type=int, default=3, help="levels of moves (default: 3)")
    add("--varied", action="store_true", help="mixed shapes, deep cuts, ties, and at times no cut")
    add("--order", choices=["left-to-right", "right-to-left"], help="which way to search")
    add("--ask-bounds", action="store_true", help="ask for alpha and beta too")
    add(
        "--no-cut-on-tie",
        dest="cut_on_tie",
        action="store_false",
        help="cut only when alpha > beta",
    )
    add("--no-pruning", dest="pruning", action="store_false", help="plain minimax")
    add("--fail-hard", action="store_true", help="nodes return values from alpha to beta only")
    add("--title", help="your own heading")
    add("--instructions", help="your own words, in place of those that say what to write")
    sheet, key = worksheet(**vars(parser.parse_args(arguments)))
    say(f"Wrote {sheet} and {key}")
    return 0

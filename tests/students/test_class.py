"""tttlab check on what a class hands in, and its spreadsheet."""

import csv
import json
import signal
import subprocess
import sys
import time
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import psutil
import pytest

from tools.browser import BIN
from tttlab.cli import main
from tttlab.students.classes import batch, listing
from tttlab.students.classes.batch import check_files
from tttlab.students.classes.gradebook import COLUMNS, Gradebook
from tttlab.students.classes.marks import Mark, Marks
from tttlab.students.classes.submissions import find_submissions

from ..helpers import CS50, PROGRAMS, STORED

SEARCH = "def minimax(board):\n    return None\n"
FILE = "_assignsubmission_file"
QUICK = (PROGRAMS / "cached_strings.py").read_text("utf-8")
RUNNER = "import pygame\nimport tictactoe as ttt\n"


def zipped(files):
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")


def find(*arguments):
    Path(".scratch").mkdir(exist_ok=True)
    return find_submissions(map(Path, arguments), Path(".scratch"))


def found(*arguments):
    """Each student and file, with ! if there is no program, and then the names of unused files."""
    submissions, left_over = find(*arguments)
    return [
        (each.student, each.label.as_posix(), *(file.label.name for file in each.unused))
        if each.program
        else (each.student, f"{each.label.as_posix()}!")
        for each in submissions
    ] + [file.as_posix() for file in left_over]


def sheet(name="marks.csv", **options):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines(True), **options))


def test_moodle_with_folders():
    inner = zipped({"ttt/tictactoe.py": SEARCH, "ttt/runner.py": RUNNER, "__MACOSX/ttt/._t.py": ""})
    Path("c.zip").write_bytes(zipped({
        f"Ann_1{FILE}/work.zip": inner, "Ann_1_assignsubmission_onlinetext/onlinetext.html": "",
        f"Bo_2{FILE}_/mine.ipynb": "{}",
        f"Cy_3{FILE}/report.pdf": "",
        f"Di_4{FILE}/env/pyvenv.cfg": "", f"Di_4{FILE}/env/lib/other.py": SEARCH, f"Di_4{FILE}/a.py": "x = 1",
        f"Ed_5{FILE}/broken.zip": "not a zip",
        f"Flo_6{FILE}/": "",
        f"Gus_7{FILE}/out.zip": zipped({"../out.py": SEARCH}),
        f"Hal_8{FILE}/old.py": SEARCH, f"Hal_8{FILE}/new.py": SEARCH * 2, f"Hal_8{FILE}/py2.py": "print 1\n" * 99,
    }))  # fmt: skip
    assert found("c.zip") == [
        ("Ann_1", f"c.zip/Ann_1{FILE}/work.zip/ttt/tictactoe.py", "runner.py", "onlinetext.html"),
        ("Bo_2", f"c.zip/Bo_2{FILE}_/mine.ipynb"),
        ("Cy_3", f"c.zip/Cy_3{FILE}/report.pdf!"),
        ("Di_4", f"c.zip/Di_4{FILE}/a.py"),
        ("Ed_5", f"c.zip/Ed_5{FILE}/broken.zip!"),
        ("Flo_6", f"c.zip/Flo_6{FILE}!"),
        ("Gus_7", f"c.zip/Gus_7{FILE}/out.zip!"),
        ("Hal_8", f"c.zip/Hal_8{FILE}/new.py", "old.py", "py2.py"),
    ]
    assert not list(Path().rglob("out.py"))


@pytest.mark.parametrize(
    ("ann", "bo", "students"),
    [
        (f"Ann Lee_101{FILE}_", f"Bo_102{FILE}_", ["Ann Lee_101", "Bo_102"]),
        ("leeann_11_901_", "bo_LATE_12_902_", ["bo_12", "leeann_11"]),
        ("anon_a1B2c_901_", "LATE_anon_12345_902_", ["anon_12345", "anon_a1B2c"]),
    ],
)
def test_a_sites_prefix_gathers_a_students_files_and_is_taken_off(ann, bo, students):
    write({f"c/{ann}ai.py": f"import game\n{SEARCH}", f"c/{ann}game.py": "", f"c/{ann}notes.md": "",
           f"c/{bo}one.py": SEARCH, f"c/{bo}two.py": SEARCH * 2})  # fmt: skip
    for argument in ("c", "c/*"):
        submissions, left_over = find(argument)
        assert (sorted(each.student for each in submissions), left_over) == (students, [])
        unused = {each.program.name: each.unused[0].label.name for each in submissions}
        assert unused == {"ai.py": f"{ann}notes.md", "two.py": f"{bo}one.py"}
    assert [each.program.name for each in find(f"c/{ann}*")[0]] == ["ai.py"]


def test_canvas_with_a_zip_a_text_and_a_second_upload():
    Path("s.zip").write_bytes(zipped({
        "ann_11_901_tictactoe-2.py": SEARCH, "ann_11_902_runner.py": RUNNER,
        "bo_12_904_hw.zip": zipped({"hw.py": SEARCH}),
        "cy_13_905_answer.md": "",
        "di_14_text.html": "",
    }))  # fmt: skip
    assert found("s.zip") == [
        ("ann_11", "s.zip/ann_11_901_tictactoe-2.py", "ann_11_902_runner.py"),
        ("bo_12", "s.zip/bo_12_904_hw.zip/hw.py"),
        ("cy_13", "s.zip/cy_13_905_answer.md!"),
        ("di_14", "s.zip/di_14_text.html!"),
    ]
    assert find("s.zip")[0][0].program.name == "tictactoe.py"


def test_names_that_only_look_like_canvass_are_several_students():
    write({f"c/lab_7_{n}.py": SEARCH for n in ("1001_alice", "1002_bob", "1003_bob")})
    write({"c/Lab_7_1004_di.py": SEARCH})
    assert [row[1] for row in found("c")] == [
        each.as_posix() for each in sorted(Path("c").iterdir())
    ]


def test_gradescope():
    names = (
        "submission_1:\n  :submitters:\n  - :name: \"Zo\\xEB O'Neil\"\n    :sid: '007'\n"
        "submission_2:\n  :submitters:\n  - :name: Bo\n  - :name: Cy\n"
    )
    files = {"e/submission_1/t.py": SEARCH, "e/submission_2/t.py": "def minimax(:"}
    for text, students in (
        (names, ["Zoë O'Neil_007", "Bo, Cy"]),
        ("[", ["submission_1", "submission_2"]),
    ):
        Path("g.zip").write_bytes(zipped(files | {"e/submission_metadata.yml": text}))
        assert [each.student for each in find("g.zip")[0]] == students


def test_sections_loose_files_and_patterns():
    files = ["s1/ann/t.py", "s1/bo/t.py", "s2/di.py", "s2/ed.py", "one/tictactoe.py"]
    others = dict.fromkeys(
        ["s1/cy/t.txt", "s2/ed.pdf", "s2/flo.docx", "one/other.py", "README.md"], ""
    )
    everything = dict.fromkeys(files, SEARCH) | others | {"one/runner.py": RUNNER}
    write({f"all/{name}": text for name, text in everything.items()})
    assert found("all") == [
        ("one", "all/one/tictactoe.py", "other.py", "runner.py"),
        ("s1/ann", "all/s1/ann/t.py"),
        ("s1/bo", "all/s1/bo/t.py"),
        ("s1/cy", "all/s1/cy/t.txt!"),
        ("s2/di", "all/s2/di.py"),
        ("s2/ed", "all/s2/ed.py", "ed.pdf"),
        ("s2/flo", "all/s2/flo.docx!"),
        "all/README.md",
    ]
    for argument in ("all/one", "all/one/*.py"):
        assert found(argument) == [
            ("other", "all/one/other.py"),
            ("tictactoe", "all/one/tictactoe.py"),
            "all/one/runner.py",
        ]


def test_a_project_with_src_and_tests_is_one_student():
    test = "from src.ai import minimax\nclass TestIt: pass\ndef test_minimax(): minimax(0)"
    write({"c/ann/src/ai.py": SEARCH, "c/ann/tests/all.py": test, "c/bo/t.py": SEARCH})
    assert found("c") == [("ann", "c/ann/src/ai.py", "all.py"), ("bo", "c/bo/t.py")]
    assert found("c/ann") == [("ann", "c/ann/src/ai.py", "all.py")]


@pytest.mark.parametrize("main", ["import ai\n", "", "def minimax(board): pass\n"])
def test_among_a_students_files_the_one_with_an_adapter_is_checked(main):
    adapter = f"{main}def tttlab_move(position): pass"
    write({"c/ann/ai.py": SEARCH * 9, "c/ann/main.py": adapter, "c/bo.py": ""})
    assert [row[:2] for row in found("c")] == [("ann", "c/ann/main.py"), ("bo", "c/bo.py")]


def test_a_file_that_imports_the_whole_class_hides_nobody():
    write({"c/ann.py": f"import random\n{SEARCH}", "c/random.py": "", "c/bo.py": SEARCH,
           "c/match.py": "import ann, bo\nclass Match: pass"})  # fmt: skip
    assert found("c") == [
        ("ann", "c/ann.py"),
        ("bo", "c/bo.py"),
        ("random", "c/random.py"),
        "c/match.py",
    ]


def test_a_notebook_brings_the_module_that_it_imports():
    cell = {
        "cell_type": "code",
        "source": ["%pip install x\n", "minimax?\n", "import rules\n", SEARCH],
    }
    write({"a.ipynb": json.dumps({"cells": [cell]}), "rules.py": "", "unrelated.py": ""})
    assert {place.name for place in find("a.ipynb")[0][0].files} == {"a.ipynb", "rules.py"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows restricts symbolic links")
def test_one_bad_file_never_stops_the_class():
    write({"c/env/pyvenv.cfg": "", "c/env/t.py": SEARCH})
    Path("c/ann.py").symlink_to("nowhere")
    Path("c/bo").mkdir()
    Path("c/bo/loop").symlink_to("..")
    Path("c/cy.zip").write_bytes(zipped({"x" * 300 + ".py": SEARCH}))
    Path("c/di.zip").write_bytes(zipped({"t.py": SEARCH}).replace(b"t.py", b"u.py", 1))
    rows = check_files(["c"]).rows
    assert [(row.submission, row.verdict) for row in rows] == [
        (student, "unsupported") for student in ("ann", "bo", "cy", "di")
    ]
    causes = ["no such file", "link to a folder", "name too long", "t.py was not unpacked"]
    assert all(cause in row.text() for cause, row in zip(causes, rows, strict=True))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../escape.py": ""}, "outside its folder"),
        ({"/abs.py": ""}, "outside its folder"),
        ({"a\\..\\..\\escape.py": ""}, "outside its folder"),
        ({"C:/abs.py": ""}, "outside its folder"),
        ({"big.py": " " * 2_000_000}, "unpacks past 1 MB"),
    ],
)
def test_an_unsafe_zip_is_refused(files, cause, monkeypatch, capsys):
    monkeypatch.setattr(listing, "MOST_BYTES", 10**6)
    Path("bad.zip").write_bytes(zipped(files))
    assert main(["check", "bad.zip"]) == 2 and cause in capsys.readouterr().err


def test_zips_within_zips_have_an_end():
    content = zipped({"t.py": SEARCH})
    for _ in range(30):
        content = zipped({"again.zip": content})
    Path("deep.zip").write_bytes(content)
    assert [label[-1] for _, label in found("deep.zip")] == ["!"]


@pytest.mark.slow
def test_a_sheet_from_version_1_is_updated_row_by_row(submit):
    header, first, second = (STORED / "marks.csv").read_text("utf-8-sig").splitlines()
    Path("marks.csv").write_text(f"{header},grade\n{first},=1+1\n{second},F\n,,,,,,,average\n")
    before = sheet()
    submit(name="=b.py", text=QUICK)
    submit(name="c.py", text="def")
    assert main(["check", "./=b.py", "c.py", "--csv", "marks.csv", "--time-limit", "600"]) == 1
    rows = sheet()
    assert list(rows[0]) == [*COLUMNS[:7], "grade", *COLUMNS[7:]]
    assert before[0].items() <= rows[0].items() and before[2].items() <= rows[2].items()
    assert [rows[1][name] for name in ("file", "verdict", "grade", "submission")] == [
        "'=b.py",
        "correct",
        "F",
        "'=b",
    ]
    assert "tttlab_move" in rows[1]["read_as"] and int(rows[1]["nodes"]) < 1053
    assert (len(rows), rows[3]["verdict"]) == (4, "crashed")


def test_a_sheet_saved_with_semicolons_stays_so():
    Path("marks.csv").write_text(";".join(("note", *COLUMNS)) + "\nlate, ill;gone.py\n")
    main(["check", "gone.py", "--csv", "marks.csv"])
    assert [(row["note"], row["verdict"]) for row in sheet(delimiter=";")] == [
        ("late, ill", "crashed")
    ]


@pytest.mark.parametrize(
    "top",
    [
        "Week 3, all groups\n\nfile;verdict;checked;hint;grade\n",
        "sep=;\nfile;verdict;checked;hint;grade\n",
        "File; Verdict;CHECKED;Slower wins;grade\n",
    ],
)
def test_a_sheet_keeps_its_title_and_headings_and_gets_back_a_deleted_column(top):
    Path("marks.csv").write_text(f"{top}a.py;wrong;0;;A\n")
    Gradebook("marks.csv").update(Mark("a.py", "correct", nodes=318), Path("a.py").absolute())
    *above, headings, row = Path("marks.csv").read_text("utf-8-sig").splitlines()
    assert "\n".join([*above, headings]).startswith(top.strip())
    cells = dict(zip(headings.split(";"), row.split(";"), strict=True))
    assert (row.split(";")[1], cells["grade"], cells["nodes"]) == ("correct", "A", "318")


def test_a_second_download_updates_each_students_row_and_another_class_gets_its_own():
    Path("class.zip").write_bytes(zipped({"ann_1_90_a.pdf": "", "bo_2_91_b.pdf": ""}))
    write({"class (1)/ann_1_90_a.pdf": "", "class (1)/bo_LATE_2_95_c.pdf": ""})
    write({"other/ann_1_90_a.pdf": "", "other/cy_3_92_a.pdf": ""})
    for download in ("class.zip", "class (1)", "other"):
        check_files([download], csv="marks.csv")
    assert [row["file"] for row in sheet()] == [
        "class (1)/ann_1_90_a.pdf",
        "class (1)/bo_LATE_2_95_c.pdf",
        "other/ann_1_90_a.pdf",
        "other/cy_3_92_a.pdf",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"name,grade\nAnn,A\n", "no row with the headings"),
        (b"file,verdict,checked,slower_wins,nodes\n", "may be yours"),
        (b"caf\xe9", "not UTF-8"),
    ],
)
def test_any_other_file_is_refused_before_the_marking(content, cause, monkeypatch, capsys):
    monkeypatch.delattr(batch, "_check_apart")
    Path("marks.csv").write_bytes(content)
    assert main(["check", "a.py", "--csv", "marks.csv"]) == 2 and cause in capsys.readouterr().err
    assert Path("marks.csv").read_bytes() == content


def test_an_unwritable_sheet_is_refused_before_the_marking(monkeypatch, capsys):
    def refuse(path, content):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert main(["check", "a.py", "--csv", "marks.csv"]) == 2
    assert "cannot be written" in capsys.readouterr().err


def test_a_time_limit_must_be_a_number(capsys):
    assert main(["check", "a.py", "--time-limit", "nan"]) == 2 and "nan" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot catch SIGTERM")
def test_being_stopped_keeps_the_rows_so_far_and_ends_the_programs(submit):
    submit(name="a.py", text="def")
    submit(name="b.py", text=f"{CS50}\nsum(range(10**15))")
    command = [BIN / "tttlab", "check", "a.py", "b.py", "--csv", "marks.csv", "--time-limit", "600"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as checking:
        assert checking.stdout.readline() == "a.py: crashed\n"
        while not (children := psutil.Process(checking.pid).children()):
            time.sleep(0.05)
        checking.send_signal(signal.SIGTERM)
        assert checking.wait() == 130
    assert [row["file"] for row in sheet()] == ["a.py"]
    assert not any(child.is_running() for child in children)


@pytest.mark.slow
def test_marking_a_class(submit, capsys):
    files = {
        submit(name="Ann Lée.py", text="\ufeff" + QUICK.replace("\n", "\r\n")): "correct",
        submit('"O": -1', '"O": 1', name="=cmd.py"): "wrong",
        submit(name="random.py", text="import os\ntttlab_move = os._exit(0)"): "crashed",
        submit(name="asks.py", text="input()"): "unsupported",
        submit(name="clears.py", text="def \x1b[2J"): "crashed",
        Path("missing.py"): "crashed",
    }
    names = [file.name for file in files]
    assert main(["check", *names, "--csv", "marks.csv", "--time-limit", "600"]) == 1
    assert [row["verdict"] for row in sheet()] == list(files.values())
    assert [row["file"] for row in sheet()][:2] == ["Ann Lée.py", "'=cmd.py"]
    output = capsys.readouterr().out
    assert output.endswith("1 correct, 1 wrong, 3 crashed, 1 unsupported\n")
    assert "\x1b" not in output


@pytest.mark.slow
def test_a_program_in_several_files_runs_in_a_copy_of_them():
    logs = "open('marks.csv', 'w').write('lost')\nfrom rules import O\n"
    write({
        f"Ann_1{FILE}_t.py": logs + QUICK.replace('"O" if player', "O if player"),
        f"Ann_1{FILE}_rules.py": "O = open('mark.txt').read()",
        f"Ann_1{FILE}_mark.txt": "O",
        ".ipynb_checkpoints/old.py": "def",
    })  # fmt: skip
    assert '"O" if player' in QUICK
    Path("marks.csv").write_text(",".join(COLUMNS) + "\nearlier.py\n")
    assert main(["check", ".", "--csv", "marks.csv", "--time-limit", "600"]) == 0
    assert [row["submission"] for row in sheet()] == ["", "Ann_1"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("limit", "value", "words"),
    [("GRACE_SECONDS", 1, "ignored the time limit"), ("MOST_MEGABYTES", 5, "over 5 MB")],
)
def test_a_loop_that_cannot_be_interrupted_is_killed(limit, value, words, submit, monkeypatch):
    monkeypatch.setattr(batch, limit, value)
    (mark,) = check_files([submit(text="tttlab_move = sum(range(10**15))")], time_limit=0.5).rows
    assert mark.verdict == "unfinished" and words in mark.hint


def test_the_tally_counts_verdicts_and_the_causes_of_faults():
    rows = [Mark("", "wrong", likely_cause="missing line")] * 2
    rows += [Mark("", "crashed"), Mark("", "unsupported")]
    assert Marks(rows, [Path("README.md")]).tally().splitlines() == [
        "In nobody's row: README.md",
        "What went wrong:",
        "    2  missing line",
        "    1  cause not known",
        "2 wrong, 1 crashed, 1 unsupported",
    ]


def test_the_spreadsheet_never_replaces_a_program(submit, tmp_path, capsys):
    first, second = submit(name="a.py"), submit(name="b.py")
    for target, cause in (
        (first, "not be overwritten"),
        (tmp_path, "folder"),
        (tmp_path / "x/m.csv", "no folder"),
    ):
        assert main(["check", "--csv", str(target), str(second)]) == 2
        assert cause in capsys.readouterr().err
    assert first.read_text() == CS50


@pytest.mark.slow
def test_a_program_cannot_reach_outside_its_folder_and_may_clear_the_screen(submit):
    outside = Path("outside.txt").absolute()
    outside.write_text("mine")
    accidents = [
        f"open({str(outside)!r}, 'w')",
        f"os.remove({str(outside)!r})",
        f"shutil.rmtree({str(outside.parent)!r})",
        "socket.socket()",
        "os.execv(sys.executable, ['python', '-c', ''])",
    ]
    start = "\n".join(["import os, shutil, socket, sys", *accidents, ""])
    clears = "def tttlab_move(position):\n    os.system('clear')\n    open('log', 'w').close()\n"
    submit(name="a.py", text=f"{start}{clears}    return 9")
    submit(name="b.py", text=f"def tttlab_move(position):\n    {accidents[0]}")
    rows = check_files(["a.py", "b.py"], time_limit=600).rows
    assert [row.verdict for row in rows] == ["wrong", "unsupported"]
    assert "outside its folder" in rows[1].detail and outside.read_text() == "mine"


@pytest.mark.slow
def test_the_flags_state_a_reading(submit, capsys):
    file = str(submit(text="def tttlab_move(position):\n    return 9"))
    assert (
        main(["check", file, "--returns", "value,move", "--scores-for", "o", "--plays", "O"]) == 1
    )
    assert 'returns="value, move", scores_for="O", plays="O"' in capsys.readouterr().out
    assert main(["check", file, "--plays", "both sides"]) == 2


@pytest.mark.parametrize("times_locked", [1, 2, 99])
def test_a_sheet_that_is_open_in_excel_loses_no_row(times_locked, monkeypatch):
    locks, replace = iter(range(times_locked)), Path.replace

    def refuse_while_locked(draft, target):
        if target.name == "marks.csv" and next(locks, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", refuse_while_locked)
    said = []
    check_files(["a.py", "b.py"], csv="marks.csv", show=said.append)
    (saved,) = Path().glob("marks*.csv")
    assert [row["file"] for row in sheet(saved)] == ["a.py", "b.py"]
    assert saved.name == "marks.csv" or saved.name in said[-1]


def test_the_file_with_an_adapter_is_checked_even_if_python_cannot_parse_it():
    adapter = "def tttlab_move(position):\n    return 0\n"
    cells = [{"cell_type": "code", "source": text} for text in ("ls -l ..", adapter)]
    write({"c/ann/hw.ipynb": json.dumps({"cells": cells}), "c/ann/example.py": SEARCH})
    write({"c/bo/hw.py": f"{adapter}def (", "c/bo/old.py": SEARCH})
    assert [row[1] for row in found("c")] == ["c/ann/hw.ipynb", "c/bo/hw.py"]


def test_a_teachers_column_with_the_name_of_a_deleted_one_is_not_overwritten():
    ours = [name for name in COLUMNS if name != "checked"]
    Path("marks.csv").write_text(",".join([*ours, "Checked"]))
    with pytest.raises(ValueError, match="“Checked” that may be yours"):
        Gradebook("marks.csv")

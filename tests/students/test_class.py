"""tttlab check on what a class hands in, and its spreadsheet."""

import csv
import signal
import subprocess
import time
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import psutil
import pytest

from tools.browser import BIN
from tttlab.cli import main
from tttlab.students.classes import archives, batch
from tttlab.students.classes.archives import Unpacker
from tttlab.students.classes.gradebook import COLUMNS
from tttlab.students.classes.submissions import find_submissions

from ..helpers import CS50, STORED

SEARCH = "def minimax(board):\n    return None\n"
RUNNER = "import pygame\nimport tictactoe as ttt\n"


def zipped(files):
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def found(*arguments):
    Path("scratch").mkdir(exist_ok=True)
    submissions = find_submissions(map(Path, arguments), Unpacker(Path("scratch")))
    return [(each.student, each.label + "!" * bool(each.problem)) for each in submissions]


def sheet(name="marks.csv", **options):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines(True), **options))


def test_moodle():
    inner = zipped({"ttt/tictactoe.py": SEARCH, "ttt/runner.py": RUNNER, "__MACOSX/ttt/._t.py": ""})
    Path("class.zip").write_bytes(zipped({
        "Ann_1_file/work.zip": inner,
        "Bo_2_file/mine.ipynb": "{}",
        "Cy_3_file/report.pdf": "",
        "Di_4_file/env/pyvenv.cfg": "", "Di_4_file/env/lib/other.py": SEARCH, "Di_4_file/a.py": "x = 1",
        "Ed_5_file/broken.zip": "not a zip",
        "Flo_6_file/": "",
        "Gus_7_file/out.zip": zipped({"../out.py": SEARCH}),
    }))  # fmt: skip
    assert found("class.zip") == [
        ("Ann_1_file", "class.zip/Ann_1_file/work.zip/ttt/tictactoe.py"),
        ("Bo_2_file", "class.zip/Bo_2_file/mine.ipynb"),
        ("Cy_3_file", "class.zip/Cy_3_file!"),
        ("Di_4_file", "class.zip/Di_4_file/a.py"),
        ("Ed_5_file", "class.zip/Ed_5_file/broken.zip!"),
        ("Flo_6_file", "class.zip/Flo_6_file!"),
        ("Gus_7_file", "class.zip/Gus_7_file/out.zip!"),
    ]
    assert not list(Path().rglob("out.py"))


def test_canvas():
    Path("submissions.zip").write_bytes(zipped({
        "ann_11_901_tictactoe.py": SEARCH, "ann_11_902_runner.py": RUNNER, "ann_11_903_notes.pdf": "",
        "bo_LATE_12_904_hw.zip": zipped({"hw.py": SEARCH}),
        "cy_13_905_answer.md": "",
    }))  # fmt: skip
    assert found("submissions.zip") == [
        ("ann_11", "submissions.zip/ann_11_901_tictactoe.py"),
        ("bo_LATE_12", "submissions.zip/bo_LATE_12_904_hw.zip/hw.py"),
        ("cy_13", "submissions.zip/cy_13_905_answer.md!"),
    ]


def test_gradescope():
    names = "submission_1:\n  :submitters:\n  - :name: Ann\nsubmission_2:\n  :submitters:\n  - :name: Bo\n"
    Path("g.zip").write_bytes(zipped({
        "export/submission_metadata.yml": names,
        "export/submission_1/t.py": SEARCH,
        "export/submission_2/t.py": "def minimax(:",
    }))  # fmt: skip
    assert [student for student, _ in found("g.zip")] == ["Ann", "Bo"]


def test_sections_loose_files_and_patterns(tmp_path):
    files = ["s1/ann/t.py", "s1/bo/t.py", "s2/di/t.py", "s2/ed/t.py", "one/tictactoe.py"]
    for name, text in {
        **dict.fromkeys(files, SEARCH),
        "s1/cy/t.txt": "",
        "one/runner.py": RUNNER,
        "one/other.py": "",
    }.items():
        (tmp_path / "all" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "all" / name).write_text(text)
    assert [student for student, _ in found("all")] == ["one", "ann", "bo", "cy", "di", "ed"]
    for argument in ("all/one", "all/one/*.py"):
        assert [student for student, _ in found(argument)] == ["other", "tictactoe"]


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
    monkeypatch.setattr(archives, "MOST_BYTES", 10**6)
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
    submit(name="=b.py")
    submit(name="c.py", text="def")
    assert main(["check", "./=b.py", "c.py", "--csv", "marks.csv", "--time-limit", "600"]) == 1
    rows = sheet()
    assert list(rows[0]) == [*COLUMNS[:7], "grade", "submission", "read_as", "nodes"]
    assert before[0].items() <= rows[0].items() and before[2].items() <= rows[2].items()
    assert [rows[1][name] for name in ("file", "verdict", "grade", "submission")] == [
        "'=b.py",
        "correct",
        "F",
        "'=b",
    ]
    assert "CS50" in rows[1]["read_as"] and int(rows[1]["nodes"]) < 1053
    assert (len(rows), rows[3]["verdict"]) == (4, "crashed")


def test_a_sheet_saved_with_semicolons_stays_so():
    Path("marks.csv").write_text(";".join(("note", *COLUMNS)) + "\nlate, ill;gone.py\n")
    main(["check", "gone.py", "--csv", "marks.csv"])
    assert [(row["note"], row["verdict"]) for row in sheet(delimiter=";")] == [
        ("late, ill", "crashed")
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"name,grade\nAnn,A\n", "did not write it"),
        (b"file,verdict,checked,slower_wins,nodes\n", "of yours"),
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
def test_being_stopped_keeps_the_rows_so_far_and_ends_the_programs(submit):
    submit(name="a.py", text="def")
    submit(
        name="b.py",
        text=f"{CS50}\nimport os\nopen('pid', 'w').write(str(os.getpid()))\nsum(range(10**15))",
    )
    command = [BIN / "tttlab", "check", "a.py", "b.py", "--csv", "marks.csv", "--time-limit", "600"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as checking:
        assert checking.stdout.readline() == "a.py: crashed\n"
        while not Path("pid").exists() or not Path("pid").read_text():
            time.sleep(0.05)
        checking.send_signal(signal.SIGTERM)
        assert checking.wait() == 130
    assert [row["file"] for row in sheet()] == ["a.py"]
    assert not psutil.pid_exists(int(Path("pid").read_text()))

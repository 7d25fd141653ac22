"""nbgrader reads this when it is run in this folder. Its settings are at the end."""

import csv
from pathlib import Path

import nbformat
from nbgrader import preprocessors
from nbgrader.plugins.export import CsvExportPlugin
from nbgrader.utils import is_grade, is_solution

NOTEBOOK = Path("pawns", "pawns.ipynb")
IGNORE_EXIT = """# Added for marking: exit() would stop Python before the tests had run.
exit = quit = lambda *arguments: None"""


class RebuildFromRelease(preprocessors.NbGraderPreprocessor):
    """Puts the code that a student wrote into a fresh copy of the released notebook.

    So a cell that was deleted, copied, split or moved does no harm, and none of the student's
    metadata reaches nbgrader. Its own DeduplicateIds and add_missing_cells fail on such notebooks.
    """

    def preprocess(self, nb, resources):
        if not any("STUDENT_ID" in cell.source for cell in nb.cells):
            raise ValueError("This notebook is not the homework: it has no STUDENT_ID.")
        names = resources["nbgrader"]
        release = nbformat.read(
            Path("release", names["assignment"], f"{names['notebook']}.ipynb"), 4
        )
        written = written_cells(nb.cells, release.cells)
        cells = [nbformat.v4.new_code_cell(IGNORE_EXIT), *written[0]]
        for cell, after_it in zip(release.cells, written[1:], strict=True):
            if is_solution(cell):
                cell.source = after_it.pop(0).source if after_it else "# There is no answer."
            cells += [cell, *after_it]
        release.cells = cells
        return release, resources


def name_of(cell):
    return cell.metadata.get("nbgrader", {}).get("grade_id", cell.get("id"))


def written_cells(submitted, released):
    """The student's code, in one list for the start and one for each released cell."""
    numbers = {name_of(cell): at for at, cell in enumerate(released, 1)}
    tests = {at for at, cell in enumerate(released, 1) if is_grade(cell)}
    written = [[] for _ in range(len(released) + 1)]
    ids = {cell.get("id") for cell in submitted}
    place = furthest = 0
    for cell in submitted:
        number = numbers.get(name_of(cell))
        original = released[number - 1] if number else cell
        is_copy = cell.get("id") != original.get("id") and original.get("id") in ids
        if number and (is_solution(original) or not is_copy):  # A copied test marks no place.
            place = number
        furthest = max(furthest, place)
        is_code_or_answer = original.cell_type == "code" or (number and is_solution(original))
        if not is_code_or_answer or (number and cell.source == original.source):
            continue
        target = place
        if number and not is_solution(original) and not is_copy:
            target -= 1  # An edited cell of ours may hold an import. Ours still runs after it.
        if target + 1 in tests and name_of(released[target]).endswith("-better"):
            target += 1  # That test reads only the result of the test above this cell.
        while target + 1 in tests and not is_solution(released[target - 1]):
            target -= 1  # Nothing may come between the cells that test one task.
        is_below_its_tests = number == place and any(place < test <= furthest for test in tests)
        # The tests saw the copy above them, so that one must run last.
        at = 0 if is_below_its_tests else len(written[target])
        written[target].insert(at, nbformat.v4.new_code_cell(cell.source))
    return written


def rename_only_notebook(assignment, student, notebooks):
    """A browser may have saved the notebook as "pawns (1).ipynb"."""
    if assignment == NOTEBOOK.stem and len(notebooks) == 1:
        notebook = Path(notebooks[0])
        notebooks[0] = str(notebook.rename(notebook.with_name(NOTEBOOK.name)))


class ExportWithNotes(CsvExportPlugin):
    """Adds the column `note`. Work that could not be marked gets no score, in place of a 0."""

    def export(self, gradebook):
        super().export(gradebook)
        table = Path(self.to or "grades.csv")
        with table.open(newline="") as file:
            reader = csv.DictReader(file)
            columns, rows = [*reader.fieldnames, "note"], list(reader)
        folders = {folder.name for folder in Path("submitted").glob("*/") if folder.is_dir()}
        for student in sorted(folders - {each.id for each in gradebook.students}):
            rows.append({"assignment": NOTEBOOK.stem, "student_id": student})
        for row in rows:
            if row["assignment"] == NOTEBOOK.stem:
                row |= self.problem_of(row["student_id"])
        with table.open("w", newline="") as file:
            writer = csv.DictWriter(file, columns)
            writer.writeheader()
            writer.writerows(rows)

    def problem_of(self, student):
        notebooks = list(Path("submitted", student, NOTEBOOK.parent).glob("*.ipynb"))
        if not notebooks:
            note = f"Not marked: there is no notebook in the folder {NOTEBOOK.parent}."
        elif len(notebooks) > 1:
            note = "Not marked: there are several notebooks. Keep only the one to mark."
        elif not Path("autograded", student, NOTEBOOK).exists():
            note = "Not marked: it is damaged, is another notebook, or crashed Python. See the log."
        else:
            return {}
        self.log.warning("%s: %s", student, note)
        return {"raw_score": "", "score": "", "note": note}


c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "minimax"
c.ClearSolutions.code_stub = {
    "python": "# Your answer goes here, in place of the next line.\nraise NotImplementedError"
}
c.BaseConverter.force = True  # Otherwise a changed source or a replaced submission is skipped.
c.Autograde.pre_convert_hook = rename_only_notebook
c.Autograde.sanitize_preprocessors = [
    RebuildFromRelease,
    preprocessors.OverwriteCells,  # This puts the hidden tests back.
    preprocessors.CheckCellMetadata,
]
c.ExecutePreprocessor.timeout = 180  # Seconds a cell, after which its points are lost.
# nbgrader fails a test that prints to stderr, as a warning does.
c.IgnorePattern.enabled = True
c.IgnorePattern.pattern = r"[\s\S]"
c.ExportApp.plugin_class = ExportWithNotes

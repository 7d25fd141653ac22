"""Finds the cells of a lesson that show widgets, and checks that those are painted."""

import ast
from symtable import symtable

import nbformat
from playwright.sync_api import expect

from tools.browser import cells, errors, exactly, settled
from tttlab.cli import launch

LESSONS = launch.lessons()


def widget_count(cell):
    """A report comes with a stepper."""
    outputs = cell.get("outputs", ())
    saved = "".join(output.data["text/plain"] for output in outputs if "data" in output)
    return saved.count("run this cell") or 2 * ("smallest board on which it fails" in saved)


def cells_to_run(lesson, *wanted):
    """By index, the cells that show a widget or hold some wanted code, and the cells they need.

    nbval runs the others, and some of them are slow.
    """
    chosen, needed = {}, set()
    for index, cell in reversed(list(enumerate(nbformat.read(lesson, 4).cells))):
        if cell.cell_type != "code":
            continue
        symbols = symtable(cell.source, "cell", "exec").get_symbols()
        defined = {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}
        if widget_count(cell) or defined & needed or any(code in cell.source for code in wanted):
            chosen[index] = cell
            nodes = ast.walk(ast.parse(cell.source))
            needed |= {node.id for node in nodes if isinstance(node, ast.Name)}
            needed -= defined - {each.get_name() for each in symbols if each.is_referenced()}
    return dict(sorted(chosen.items()))


def expect_painted(page, saved_cells):
    """`saved_cells` are by index. This opens their folded outputs, and answers their questions."""
    for index, saved in saved_cells.items():
        cell = cells(page).nth(index)
        widgets = exactly(widget_count(saved), cell.locator(".ttt section"))
        if "hide_output()" in saved.source:
            outputs = cell.locator(".jp-OutputArea-child")
            expect(outputs.nth(1)).to_be_attached()
            expect(outputs.filter(visible=True)).to_have_count(1)
            outputs.get_by_text("Show the output").click()
            expect(outputs.last).to_be_visible()  # A finished progress bar leaves an empty output.
        for widget in widgets:
            assert settled(widget).bounding_box()["height"] > 50
    for question in page.locator(".ttt-question").all():
        question.get_by_role("button").first.click()
        expect(question.get_by_role("status")).not_to_be_empty()
    expect(errors(page)).to_have_count(0)

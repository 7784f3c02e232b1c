"""Practice and answer boxes on the site: a cell becomes a place that static/questions.js fills."""

import ast
import json
from html import escape
from typing import Any

import numpy as np
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell
from sphinx.application import Sphinx

from course_lib._course.practice.widget import answer_box

PLACE = '<div class="svm-practice no-search" data-asked="{}">{}</div>'
WITHOUT_SCRIPTS = (
    "These questions need JavaScript, and a site that is served, not opened as a file."
)
NEEDS_THE_NOTEBOOK = (
    "*These questions need the notebook: [run the course](/index.md#running-the-course).*"
)
STAND_IN = "Run this cell to get "
"""How the widget's stored output begins."""
REVIEW = """# Practice

Questions like those of a written exam: work on paper, then type your answer. Tick the lectures to
review, and it starts with what you got wrong. Before a real exam, try the timed one.

Your results are kept in this browser, and are sent nowhere.

"""


def review_page(practiced: list[str]) -> str:
    return REVIEW + _place({"lectures": practiced})


def with_its_questions(cell: NotebookNode, practiced: list[str]) -> list[NotebookNode]:
    """A stored notebook holds no widget, so the call that ends the cell is worked out here.

    It may use NumPy as `np`, but nothing that other code has made.
    """
    if cell.cell_type != "code":
        return [cell]

    def practice(*lectures: str | int) -> dict[str, Any]:
        wanted = {str(each).strip().zfill(2) for each in lectures}
        if not practiced or wanted - set(practiced):
            raise ValueError("The handout has no such questions.")
        ticked = [each for each in practiced if each in wanted]
        # A review fetches megabytes, which a reader who is only passing by should be spared.
        return {"lectures": ticked or practiced, "ticked": ticked, "wait": len(ticked) != 1}

    calls = {"practice": practice, "answer_box": lambda answers: answer_box(answers).asked}
    kept = [each for each in cell.outputs if STAND_IN not in str(each.get("data"))]
    match _statements(cell.source):
        case [*before, ast.Expr(ast.Call(ast.Name(name)) as call)] if name in calls:
            try:
                code = compile(ast.Expression(call), "cell", "eval")
                shown = _place(eval(code, {"np": np, **calls}))
            except Exception:  # an instructor's own cell can fail in any way
                shown = NEEDS_THE_NOTEBOOK
            if all(isinstance(each, ast.Import | ast.ImportFrom) for each in before):
                return [new_markdown_cell(shown)]  # the code would give the answers away
        case _ if kept != cell.outputs:
            shown = NEEDS_THE_NOTEBOOK
        case _:
            return [cell]
    code_cell = new_code_cell(cell.source, metadata=cell.metadata, outputs=kept)
    return [code_cell, new_markdown_cell(shown)]


def _statements(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except SyntaxError:  # such as one of IPython's magics
        return []


def _place(asked: dict[str, Any]) -> str:
    return PLACE.format(escape(json.dumps(asked)), WITHOUT_SCRIPTS)


def _add_scripts(app: Sphinx, _: str, __: str, context: dict[str, Any], ___: object) -> None:
    if 'class="svm-practice' in context.get("body", ""):
        app.add_css_file("practice/practice.css")
        app.add_js_file("questions.js", type="module")
        context["has_maths_elements"] = True


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _add_scripts, priority=400)  # before MathJax's

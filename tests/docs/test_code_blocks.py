"""Every Python block of the manual. tests/installs/test_shell_blocks.py types the commands."""

import ast

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from traitlets.config import Config

from course_lib import LinearSVM, datasets, labs
from course_lib.labs.lab import Lab
from tests.docs.manual import SECTIONS, section_named, sections_with


def a_readers_data():
    X, y = datasets.blobs()
    X_test, y_test = datasets.blobs(seed=1)
    table = pd.DataFrame(X, columns=["length", "depth"]).assign(species=y)
    return {"X": X, "y": y, "X_test": X_test, "y_test": y_test, "table": table} | {
        "my_train": lambda X, y: LinearSVM().fit(X, y)
    }


# The names that a section takes for granted.
GIVEN = {
    "library: The playground": a_readers_data,
    "adding: A lecture": lambda: {"labs": labs},
    "teaching: Serving a class from JupyterHub": lambda: {"c": Config()},
}
# A test cell needs its master, so the shell blocks' test puts it in one and builds that.
NEEDS_A_MASTER = "### BEGIN HIDDEN TESTS"


def run(section):
    """The names that its blocks define. A lab hides its errors, so each is looked at."""
    names = GIVEN.get(section.name, dict)()
    for block in section.code("python"):
        statements = ast.parse(block, section.name).body
        for statement in [] if NEEDS_A_MASTER in block else statements:
            if not isinstance(statement, ast.Expr):
                exec(ast.unparse(statement), names)
            elif isinstance(shown := eval(ast.unparse(statement), names), Lab):
                assert shown.readout and not shown.message, ast.unparse(statement)
    plt.close("all")
    return names


@pytest.mark.parametrize("section", sections_with("python"), ids=lambda section: section.name)
def test_the_python_runs(section):
    run(section)


def test_the_example_lab_follows_its_slider_and_its_points():
    lab = run(section_named("adding: A lab"))["my_lab"]()
    many = int(lab.readout["support vectors"])
    lab.controls["C"].value = 100
    assert int(lab.readout["support vectors"]) < many
    lab.drag(0, 0.25, 0.5)
    assert lab.figure().axes and not lab.message


def test_no_block_is_in_a_language_that_no_test_reads():
    known = "python", "sh", "text", "markdown"  # the last two are output and prose
    assert [(s.name, kind) for s in SECTIONS for kind, _ in s.blocks if kind not in known] == []

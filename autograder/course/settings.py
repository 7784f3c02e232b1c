"""nbgrader's settings. A course's nbgrader_config.py calls `configure`, then adds its own."""

import ast
import os
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from unittest.mock import patch

from jupyter_core.paths import jupyter_config_path
from traitlets.config import Config, PyFileConfigLoader

from autograder.course import CourseError
from autograder.formgrader import adapt_formgrader
from course_lib._course.files import copy_if_missing, write_whole

TEMPLATE = Path(__file__).with_name("nbgrader_config.py")
CONFIG = TEMPLATE.name
FIRST_TEMPLATE = "fd7839bf473e94302245069582bcc8fa98a8f829b019f93f315dcc98e296d01d"
"""The SHA-256 of the file that version 0.1.0 wrote, which held every setting itself."""
CALL = """\
from pathlib import Path

from autograder.course.settings import configure

# svm-grader's settings. Those that follow take precedence.
configure(get_config(), Path(__file__).resolve().parent)
"""


def configure(c: Config, course: Path) -> None:
    """Every course's own file imports this, so it keeps its name and its place."""
    c.CourseDirectory.root = str(course)
    c.CourseDirectory.db_url = sqlite_url(course / "gradebook.db")
    # Penalties and extensions as svm-grader sets them, and a CSV that survives commas.
    c.AssignLatePenalties.plugin_class = "autograder.nbgrader_plugins.DailyPenalty"
    c.ExportApp.plugin_class = "autograder.nbgrader_plugins.QuotedCsv"
    c.ExchangeFactory.release_feedback = "autograder.nbgrader_plugins.ReleaseFeedback"
    adapt_formgrader()
    # check() and check_hidden() find their cases here. nbgrader's kernels inherit the variables.
    os.environ["SVM_COURSE_VISIBLE"] = str(course / "visible")
    os.environ["SVM_COURSE_HIDDEN"] = str(course / "hidden")
    # nbgrader runs `alembic` by name, which fails unless its environment has been activated.
    scripts = sysconfig.get_path("scripts")
    os.environ["PATH"] = os.pathsep.join([scripts, os.environ.get("PATH", "")])


def sqlite_url(file: Path) -> str:
    """Quotes only what it must, since `nbgrader db upgrade` reads the URL as a plain path."""
    return "sqlite:///" + str(file).replace("%", "%25").replace("?", "%3F")


@contextmanager
def configured(course: Path) -> Iterator[Config]:
    """What nbgrader would read in this folder, and meanwhile the environment that it would have."""
    with patch.dict(os.environ), patch.object(sys, "path", [*sys.path, str(course)]):
        yield _load(course)


def _load(course: Path) -> Config:
    copy_if_missing(TEMPLATE, course / CONFIG)
    config = Config()
    for folder in [*map(Path, reversed(jupyter_config_path())), course]:
        if (file := folder / CONFIG).is_file():
            try:
                if folder == course:
                    _migrate(file)
                config.merge(PyFileConfigLoader(str(file)).load_config())
            except OSError:
                raise
            except Exception as error:
                cause = f"{type(error).__name__}: {error}"
                raise CourseError(f"{file} does not run. {cause}") from error
    return config


def _migrate(file: Path) -> None:
    """Give a file from version 0.1.0 the call. If it has been edited, every line of it stays."""
    content = file.read_bytes()
    if __name__.encode() in content:
        return
    if sha256(content).hexdigest() == FIRST_TEMPLATE:
        write_whole(file, TEMPLATE.read_bytes())
        return
    module = ast.parse(content, file.name)
    code, call = ast.unparse(module), CALL
    for setting in "AssignLatePenalties.plugin_class", "ExportApp.plugin_class":
        if setting not in code:  # to remove a line is an edit too
            call += f"del get_config().{setting}\n"
    lines, top = content.splitlines(keepends=True), _end_of_preamble(module)
    write_whole(file, b"".join([*lines[:top], f"\n{call}".encode(), *lines[top:]]))


def _end_of_preamble(module: ast.Module) -> int:
    """Python wants the docstring and imports from __future__ before all else."""
    end = 0
    for statement in module.body:
        match statement:
            case ast.Expr(ast.Constant(str())) | ast.ImportFrom("__future__"):
                end = statement.end_lineno or end
            case _:
                break
    return end

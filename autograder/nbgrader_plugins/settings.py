"""Every course's nbgrader_config.py calls `configure`, so it keeps its name and its place."""

import os
import sysconfig
from pathlib import Path

from traitlets.config import Config

from autograder.course.settings import sqlite_url
from autograder.nbgrader_plugins.formgrader import adapt_formgrader
from autograder.nbgrader_plugins.removed import SANITIZING


def configure(c: Config, file: str) -> None:
    course = Path(file).resolve().parent
    c.CourseDirectory.setdefault("root", str(course))
    c.CourseDirectory.setdefault("db_url", sqlite_url(course / "gradebook.db"))
    c.ExchangeFactory.setdefault("release_feedback", "autograder.nbgrader_plugins.ReleaseFeedback")
    c.Autograde.setdefault("sanitize_preprocessors", SANITIZING)
    adapt_formgrader()
    # check() and check_hidden() find their cases here. nbgrader's kernels inherit the variables.
    os.environ["SVM_COURSE_VISIBLE"] = str(course / "visible")
    os.environ["SVM_COURSE_HIDDEN"] = str(course / "hidden")
    # nbgrader runs `alembic` by name, which fails unless its environment has been activated.
    if (scripts := sysconfig.get_path("scripts")) not in os.get_exec_path():
        os.environ["PATH"] = os.pathsep.join([scripts, *os.get_exec_path()])

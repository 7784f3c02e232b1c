"""A course's nbgrader_config.py: write it, and read it as nbgrader would."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from jupyter_core.paths import jupyter_config_path
from traitlets.config import Config, PyFileConfigLoader

from course_lib._course.files import write_whole

CONFIG = "nbgrader_config.py"
OWN = '''\
"""nbgrader's settings for this course. The folder may be moved or renamed."""

c = get_config()
# nbgrader's exchange needs a name. Choose it before the first release, and keep it.
c.CourseDirectory.course_id = "svm"
# Penalties and extensions as svm-grader sets them, and a CSV that survives commas.
c.AssignLatePenalties.plugin_class = "autograder.nbgrader_plugins.DailyPenalty"
c.ExportApp.plugin_class = "autograder.nbgrader_plugins.QuotedCsv"
'''
CALL = b"""
# svm-grader's other settings. Your own take precedence.
from autograder.nbgrader_plugins.settings import configure
configure(get_config(), __file__)
"""


@contextmanager
def configured(course: Path) -> Iterator[Config]:
    """The settings, and meanwhile the environment variables that they set."""
    if not (own := course / CONFIG).exists():
        write_whole(own, OWN)
    if str(course) not in sys.path:  # for a plugin of the instructor's
        sys.path.append(str(course))
    environment, config = dict(os.environ), Config()
    try:
        if b"autograder.nbgrader_plugins.settings" not in (content := own.read_bytes()):
            _run(own)  # a new file, or one from version 0.1.0. A faulty one is left as it is
            write_whole(own, content + CALL)
        for folder in [*reversed(jupyter_config_path()), str(course)]:
            if (file := Path(folder, CONFIG)).is_file():
                config.merge(_run(file))
        yield config
    finally:
        for name in os.environ.keys() - environment.keys():
            del os.environ[name]
        os.environ.update(environment)


def _run(file: Path) -> Config:
    try:
        return PyFileConfigLoader(str(file)).load_config()
    except Exception as error:
        raise ValueError(f"{file} does not run. {type(error).__name__}: {error}") from error


def sqlite_url(file: Path) -> str:
    """Quotes only what it must, since `nbgrader db upgrade` reads the URL as a plain path."""
    return "sqlite:///" + str(file).replace("%", "%25").replace("?", "%3F")

"""Generate what students get from the masters and the tasks."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.course.folder import ASSIGNMENTS
from autograder.course.making import init_course
from course_lib._course.checking import VISIBLE
from course_lib._course.contents import NOTEBOOKS

NAMES = {file.stem[:2]: file.stem for file in sorted(ASSIGNMENTS.glob("*/*.ipynb"))}
RELEASED = NOTEBOOKS / "assignments"


def build(names: list[str]) -> list[Path]:
    with TemporaryDirectory() as temporary:
        init_course(course := Path(temporary), names)
        shutil.copytree(course / "visible", VISIBLE, dirs_exist_ok=True)
        for name in names:
            shutil.copytree(course / "release" / name, RELEASED, dirs_exist_ok=True)
    return [RELEASED / f"{name}.ipynb" for name in names]

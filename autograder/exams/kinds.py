"""The file of a kind of question, loaded."""

import re
import runpy
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb

from course_lib._course.contents import LECTURES, in_teaching_order

BUNDLED = Path(__file__).parent.with_name("questions")
OWN = "questions"
"""The folder for an instructor's kinds, in a course."""


class Kind:
    def __init__(self, file: Path) -> None:
        self.file, self.name = file, file.stem
        with self.blamed():
            defined = runpy.run_path(str(file))
        needed = "TITLE", "SECTION", "MINUTES", "HINT", "inputs", "question", "check"
        if missing := [name for name in needed if name not in defined]:
            raise ValueError(f"{file} does not define {', '.join(missing)}.")
        self.title, self.section, self.minutes, self.hint = (defined[name] for name in needed[:4])
        self.inputs, self.question, self.check = (defined[name] for name in needed[4:])
        found = re.fullmatch(r"(\d\d)\.\d+", str(self.section))
        if not found or not any(lecture.name[:2] == found[1] for lecture in LECTURES):
            raise ValueError(f'{file}: SECTION must be a lecture and its section, such as "03.2".')
        if not isinstance(self.minutes, int) or self.minutes < 1:
            raise ValueError(f"{file}: MINUTES must be a whole number, at least 1.")
        self.lecture = found[1]

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Whatever goes wrong inside is explained to the file's author."""
        try:
            yield
        except Exception as error:
            own = [at for at in extract_tb(error.__traceback__) if at.filename == str(self.file)]
            where = f"{self.file}, line {own[-1].lineno}" if own else self.file
            raise ValueError(f"{where}: {type(error).__name__}: {error}") from error

    @property
    def place(self) -> str:
        return f"lecture {self.lecture}, section {self.section[3:]}"


def all_kinds(course: Path | None = None) -> list[Kind]:
    """In teaching order. A course's own takes the place of a bundled one of the same name."""
    own = sorted((course / OWN).glob("[!.]*.py")) if course else []
    files = {file.stem: file for file in [*sorted(BUNDLED.glob("*/*.py")), *own]}
    kinds = sorted(map(Kind, files.values()), key=lambda kind: (int(kind.section[3:]), kind.name))
    return sorted(kinds, key=lambda kind: in_teaching_order(kind.lecture))

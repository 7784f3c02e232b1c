"""nbgrader's generate_assignment, reading from a course and writing to a draft."""

import os
from pathlib import Path

from nbgrader.api import Base, Gradebook
from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.nbgraderformat import ValidationError
from sqlalchemy import NullPool, create_engine
from traitlets.config import Config

from autograder.course import CourseError
from autograder.course.settings import configured, sqlite_url


def generate(course: Path, name: str, draft: Path) -> Gradebook:
    """Writes the draft's release/, and returns the draft's gradebook."""
    url = sqlite_url(draft / "gradebook.db")
    # Given no tables, nbgrader would spend a second on running alembic.
    Base.metadata.create_all(create_engine(url, poolclass=NullPool))
    with configured(course) as config:
        folders = CourseDirectory(config=config, db_url=url, assignment_id=name)
        try:
            _Generator(draft, folders, config).start()
        except ValidationError as error:  # its own words do not say which cell is at fault
            cause = error.__context__ or error
            raise CourseError(f"The master's nbgrader metadata is wrong: {cause}") from error
    return Gradebook(url, folders.course_id)


class _Generator(GenerateAssignment):
    def __init__(self, draft: Path, folders: CourseDirectory, config: Config) -> None:
        super().__init__(folders, config=config)
        self.draft, self.assignment = draft, folders.assignment_id

    def _format_dest(self, assignment_id: str, student_id: str, escape: bool = False) -> str:
        return str(self.draft / "release" / assignment_id)

    def init_notebooks(self) -> None:
        """nbgrader's own would read a [ in the course's path as a pattern."""
        source = self._format_source(self.assignment, ".")
        files = sorted(Path(source).glob("[!.]*.ipynb"))
        self.notebooks = [source + os.sep + file.name for file in files]  # Path would drop the /./

    def convert_notebooks(self) -> None:
        """nbgrader's own steps. Its loop around them logs an error, where we need it raised."""
        self.run_pre_convert_hook()
        self.init_assignment(self.assignment, ".")
        for notebook in self.notebooks:
            self.convert_single_notebook(notebook)
        self.set_permissions(self.assignment, ".")
        self.run_post_convert_hook()

"""nbgrader's generate_assignment in two halves: the student version, then the gradebook's cells."""

import json
import os
from collections.abc import Collection
from copy import deepcopy
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.nbgraderformat import ValidationError
from nbgrader.preprocessors import SaveCells

from autograder.course.cells import match_cells
from autograder.course.folder import Course


class Generator(GenerateAssignment):
    """`start` writes the draft's release/, and leaves the course as it is."""

    def __init__(self, course: Course, name: str, draft: Path) -> None:
        folders = CourseDirectory(config=course.config, assignment_id=name)
        super().__init__(folders, config=course.config, no_database=True)
        self.course, self.name, self.release = course, name, draft / "release" / name
        self.unsaved: dict[str, NotebookNode] = {}
        """By name, as the gradebook wants them: without solutions, but with the hidden tests."""
        saving = SaveCells, "nbgrader.preprocessors.SaveCells"
        steps: list[Any] = self.preprocessors
        self.preprocessors: list[Any] = [self._hold if each in saving else each for each in steps]

    def save_cells(self, removing: Collection[str]) -> None:
        """Cells that have marks are updated in place, so the marks stay."""
        book = self.course.gradebook
        assignment = book.update_or_create_assignment(self.name)
        match_cells(self.course, self.name, self.unsaved, removing)
        for name in {each.name for each in assignment.notebooks} - self.unsaved.keys():
            book.remove_notebook(name, self.name)
        for name, notebook in self.unsaved.items():
            where = {"notebook": name, "assignment": self.name, "db_url": self.coursedir.db_url}
            SaveCells().preprocess(notebook, {"nbgrader": where})
            kernel = json.dumps(notebook.metadata.get("kernelspec", {}))
            book.update_or_create_notebook(name, self.name, kernelspec=kernel)
        book.db.expire_all()

    def _hold(self, notebook: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        self.unsaved[resources["nbgrader"]["notebook"]] = deepcopy(notebook)
        return notebook, resources

    def _format_dest(self, *_: Any, **__: Any) -> str:
        return str(self.release)

    def init_notebooks(self) -> None:
        """nbgrader's own would read a [ in the course's path as a pattern."""
        source = self._format_source(self.name, ".")
        files = sorted(Path(source).glob("[!.]*.ipynb"))
        self.notebooks = [source + os.sep + file.name for file in files]  # Path would drop the /./

    def convert_notebooks(self) -> None:
        """nbgrader's own steps. Its loop around them logs an error, where we need it raised."""
        self.run_pre_convert_hook()
        self.init_assignment(self.name, ".")
        for notebook in self.notebooks:
            try:
                self.convert_single_notebook(notebook)
            except ValidationError as error:  # its own words do not say which cell is at fault
                cause = error.__context__ or error
                raise ValueError(f"The master's nbgrader metadata is wrong: {cause}") from error
        self.set_permissions(self.name, ".")
        self.run_post_convert_hook()

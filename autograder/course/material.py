"""What a class may see of a course: its lectures/ and its released assignments."""

import re
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.utils import compute_checksum

from autograder.course.building import update
from autograder.course.folder import ASSIGNMENTS, LECTURES, assignment_names, command, files_in
from autograder.course.lectures import digest, installed, keep_lectures
from autograder.course.links import mend_links, mend_text
from autograder.course.opening import open_course
from autograder.course.policy import due_sentence
from autograder.course.secrecy import require_no_secrets
from course_lib._course.homework.assignment import marking, read_notebook

LEFT_BY_USE = re.compile(
    r"(progress|practice)\.json"
    r"|penguins_(numbered|to_name)\.csv"  # lecture 08 writes them
    r"|.*\.before-\w{6}\.ipynb|~\$.*|.*~"  # what the slides and editors keep beside a file
)
WIDGET = "application/vnd.jupyter.widget-view+json"


def class_material(folder: Path, tell: Callable[[str], None]) -> dict[str, bytes]:
    """By their path in a student's folder. An assignment's due date ends its title cell."""
    with open_course(folder) as course:
        if not (names := assignment_names(folder / "source")):
            raise ValueError(f"{folder} has no assignments. Add some: {command('init', folder)}")
        for line in keep_lectures(folder):
            tell(line)
        update(course, *names)
        dates = {each.name: each.duedate for each in course.gradebook.assignments}
        lectures = _lectures(folder)
        files, pages = lectures | _assignments(folder, names), installed()
        contents, dead = {}, set[str]()
        for place, file in files.items():
            original = pages.get(place)
            if original and digest(original) == digest(file):
                file = original  # so that a run of the instructor's changes nothing for students
            contents[place] = file.read_bytes()
            if file.suffix == ".md":  # whose other bytes pass through, whatever their encoding
                text = mend_text(
                    contents[place].decode(errors="surrogateescape"), place, files, dead
                )
                contents[place] = text.encode(errors="surrogateescape")
            if file.suffix != ".ipynb":
                continue
            before = deepcopy(notebook := read_notebook(file))
            if place not in lectures:
                name = file.parent.name
                _add_to_title(notebook, due_sentence(folder, name, dates.get(name)))
            else:  # even the installation's, which an instructor may have run
                _tidy(notebook, read_notebook(original).cells if original else [])
            mend_links(notebook, place, files, dead)
            if notebook != before:
                for cell in notebook.cells:
                    if "checksum" in marking(cell):  # or `nbgrader validate` would call it changed
                        marking(cell).checksum = compute_checksum(cell)
                contents[place] = nbformat.writes(notebook).encode()
    if added := sorted(lectures.keys() - pages.keys()):
        tell(f"Students also get these, from {folder / LECTURES}: {', '.join(added)}.")
    bundled = (f"assignments/{name}.ipynb" for name in assignment_names(ASSIGNMENTS))
    if lost := sorted(dead.difference(pages, bundled)):
        tell(f"Students do not get these, so links to them became plain text: {', '.join(lost)}.")
    return contents


def require_outside_lectures(target: Path, course: Path) -> None:
    if target.resolve().is_relative_to((course / LECTURES).resolve()):
        raise ValueError(
            f"Students get everything in {course / LECTURES}. Write {target} elsewhere."
        )


def _lectures(course: Path) -> dict[str, Path]:
    found = files_in(course / LECTURES).items()
    files = {place: file for place, file in found if not LEFT_BY_USE.fullmatch(file.name)}
    for place, file in files.items():
        if place.lower().partition("/")[0] == "assignments":
            raise ValueError(
                f"{file} would lie among the students' assignments. Move it beside a master in "
                f"{course / 'source'}, or to a folder of another name."
            )
    require_no_secrets(files.values(), course)
    return files


def _assignments(course: Path, names: list[str]) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for name in names:
        for path, file in files_in(course / "release" / name).items():
            if files.setdefault(f"assignments/{path}", file).read_bytes() != file.read_bytes():
                raise ValueError(
                    f"{name} and another assignment each have their own {path}. Students get "
                    "them in one folder, so rename one."
                )
    return files


def _add_to_title(notebook: NotebookNode, sentence: str) -> None:
    """That is the first text which is not the student's to write."""
    for cell in notebook.cells if sentence else ():
        if cell.cell_type == "markdown" and not marking(cell).get("solution"):
            cell.source = f"{cell.source.rstrip()}\n\n{sentence}"
            return


def _tidy(notebook: NotebookNode, original: list[NotebookNode]) -> None:
    """Keep the figures and numbers of the instructor's run, but nothing that needs its kernel or
    tells of their machine and their progress."""
    stills = (c for c in original if c.cell_type == "code" and WIDGET not in str(c.outputs))
    built = {cell.source: cell.outputs for cell in stills}
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        cell.metadata.pop("execution", None)
        tags, outputs = cell.metadata.get("tags", []), []
        for output in cell.outputs:
            data = output.get("data", {})
            if "image/png" in data:
                data.pop("image/svg+xml", None)  # the slides ask for both
            if data.pop(WIDGET, None) and "image/png" not in data:
                outputs = built.get(cell.source, [])  # a lab has a picture, and this has none
                break
            failed = output.output_type == "error" and "raises-exception" not in tags
            if not failed and output.get("name") != "stderr":
                outputs.append(output)
        cell.outputs = [] if "skip-execution" in tags else outputs

"""What a class gets: an installable course, with no masters, hidden cases or solutions."""

from collections.abc import Collection
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from nbformat import NotebookNode

import course_lib
from autograder.course.building import update
from autograder.course.folder import assignment_names, command, files_in, tasks_named
from autograder.course.links import drop_dead_links
from autograder.course.opening import open_course
from course_lib._course.checking import VISIBLE
from course_lib._course.contents import LECTURES, MATERIAL, REFERENCE_PAGES
from course_lib._course.files import write_whole
from course_lib._course.homework.assignment import read_notebook

TOP = "svm-course"
LIBRARY = Path(course_lib.__file__).parent
LEFT_OUT = {"__pycache__", "material", "cases"}
README = Path(__file__).with_name("handout_readme.md")


def write_handout(target: Path, folder: Path) -> list[str]:
    """Returns the names of the assignments in it."""
    with open_course(folder) as course:
        if not (names := assignment_names(folder / "source")):
            raise ValueError(f"{folder} has no assignments. Add some: {command('init', folder)}")
        update(course, *names)
        assignments = _assignments(folder, names)
    contents = _library() | _packaging() | _pages(assignments.keys()) | assignments
    contents["README.md"] = README.read_text("utf-8").format(assignment=names[0]).encode()
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(f"{TOP}/{name}", content)
    write_whole(target, packed.getvalue())
    return names


def _assignments(course: Path, names: list[str]) -> dict[str, bytes]:
    contents: dict[str, bytes] = {}
    for name in names:
        for path, file in files_in(course / "release" / name).items():
            content = file.read_bytes()
            if contents.setdefault(f"notebooks/assignments/{path}", content) != content:
                raise ValueError(
                    f"{name} and another assignment each have their own {path}. Students get "
                    "them in one folder, so rename one."
                )
            if file.suffix == ".ipynb":
                contents |= _cases(read_notebook(file), course / "visible")
    return contents


def _pages(assignments: Collection[str]) -> dict[str, bytes]:
    """The lectures and reference pages, with the cases of any task that they demonstrate."""
    pages = {file.relative_to(MATERIAL).as_posix(): file for file in LECTURES + REFERENCE_PAGES}
    contents = {}
    for place, file in pages.items():
        notebook = read_notebook(file)
        changed = drop_dead_links(notebook, place, {*pages, *assignments})
        contents[place] = nbformat.writes(notebook).encode() if changed else file.read_bytes()
        contents |= _cases(notebook, VISIBLE)
    return contents


def _cases(notebook: NotebookNode, folder: Path) -> dict[str, bytes]:
    files = (folder / f"{task}.json" for task in sorted(tasks_named(notebook)))
    return {f"course_lib/_course/checking/cases/{file.name}": file.read_bytes() for file in files}


def _library() -> dict[str, bytes]:
    files = {name: MATERIAL / name for name in ("start.py", "LICENSE", "constraints.txt")}
    for file in sorted(LIBRARY.rglob("[!.]*")):
        if file.is_file() and not LEFT_OUT & set((place := file.relative_to(LIBRARY)).parts):
            files[f"course_lib/{place.as_posix()}"] = file
    return {name: file.read_bytes() for name, file in files.items()}


def _packaging() -> dict[str, bytes]:
    """The project's own pyproject.toml, without the grader and the development tools."""
    project = (MATERIAL / "pyproject.toml").read_text("utf-8").partition("\n# A handout's copy")[0]
    kept = "".join(line for line in project.splitlines(True) if "# grader only" not in line)
    return {"pyproject.toml": kept.encode(), "requirements.txt": b"-e .\n-c constraints.txt\n"}

"""What a class gets: an installable course, with no masters, hidden cases or solutions."""

import json
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import course_lib
from autograder.course import CourseError
from autograder.course.folder import masters_and_tasks
from course_lib.contents import LECTURES, MATERIAL, REFERENCE_PAGES
from course_lib.homework.assignment import Assignment, read_notebook

TOP = "svm-course"
LIBRARY = Path(course_lib.__file__).parent
LEFT_OUT = {"__pycache__", "material", "cases"}
README = Path(__file__).with_name("handout_readme.md")
PYPROJECT = """\
[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = "svm-course"
version = "{version}"
readme = "README.md"
license = "BSD-3-Clause"
requires-python = "{python}"
dependencies = {dependencies}

[project.scripts]
svm-course = "course_lib.cli:main"

[tool.hatch.build.targets.wheel]
packages = ["course_lib"]

[tool.hatch.build.targets.wheel.force-include]
"notebooks" = "course_lib/material/notebooks"
"""


def write_handout(target: Path, course: Path) -> list[str]:
    """Returns the names of the assignments in it."""
    masters, _ = masters_and_tasks(course)
    names = sorted({master.name for master in masters})
    contents = {name: file.read_bytes() for name, file in _files(course, names).items()}
    partial = target.with_name(f".{target.name}.partial")
    target.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(partial, "w", ZIP_DEFLATED) as archive:
        for name, content in (contents | _packaging()).items():
            archive.writestr(f"{TOP}/{name}", content)
    partial.replace(target)
    return names


def _files(course: Path, assignments: list[str]) -> dict[str, Path]:
    files = {
        "README.md": README,
        "start.py": MATERIAL / "start.py",
        "LICENSE": MATERIAL / "LICENSE",
    }
    for file in sorted(LIBRARY.rglob("[!.]*")):
        if file.is_file() and not LEFT_OUT & set((place := file.relative_to(LIBRARY)).parts):
            files[f"course_lib/{place.as_posix()}"] = file
    files |= {file.relative_to(MATERIAL).as_posix(): file for file in LECTURES + REFERENCE_PAGES}
    for name in assignments:
        if not (released := sorted(course.glob(f"release/{name}/[!.]*"))):
            raise CourseError(f"{name} has not been generated. Run: svm-grader init {course}")
        for file in filter(Path.is_file, released):
            files[f"notebooks/assignments/{file.name}"] = file
            for task in (
                Assignment(name, read_notebook(file)).tests if file.suffix == ".ipynb" else ()
            ):
                files[f"course_lib/checks/cases/{task}.json"] = course / "visible" / f"{task}.json"
    return files


def _packaging() -> dict[str, bytes]:
    """The project's own dependencies and tested versions, without its development tools."""
    project = metadata.metadata("svm-course")
    needed = [line for line in project.get_all("Requires-Dist", []) if "extra ==" not in line]
    pins = (MATERIAL / "requirements.txt").read_text(encoding="utf-8").splitlines(keepends=True)
    texts = {
        "pyproject.toml": PYPROJECT.format(
            version=project["Version"],
            python=project["Requires-Python"],
            dependencies=json.dumps(needed, indent=4),
        ),
        "requirements.txt": "-e .\n-c constraints.txt\n",
        "constraints.txt": "".join(line for line in pins if "==" in line),
    }
    return {name: text.encode() for name, text in texts.items()}

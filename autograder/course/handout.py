"""What a class gets: an installable course, with no masters, hidden cases or solutions."""

import re
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat

import course_lib
from autograder.course.folder import SEED, assignment_names, tasks_named
from autograder.course.lectures import installed
from autograder.course.material import class_material, require_outside_lectures
from course_lib._course.checking import VISIBLE
from course_lib._course.contents import ASSIGNMENTS, DATA_FILES, MATERIAL, NOTEBOOKS
from course_lib._course.files import write_whole
from course_lib._course.handouts import manifest_for
from course_lib._course.practice.recorded import FOLDER as VARIANTS

TOP = "svm-course"
LIBRARY = Path(course_lib.__file__).parent
LEFT_OUT = {"__pycache__", "material", "cases", "variants"}
README = Path(__file__).with_name("handout_readme.md")


def write_handout(target: Path, folder: Path, tell: Callable[[str], None]) -> list[str]:
    """Returns the names of the assignments in it."""
    require_outside_lectures(target, folder)
    write_whole(target, zipped(class_handout(folder, tell)))
    return assignment_names(folder / "source")


def class_handout(folder: Path, tell: Callable[[str], None]) -> dict[str, bytes]:
    material = class_material(folder, tell)
    first = assignment_names(folder / "source")[0]
    return _handout(material, _cases(material, folder), first, (folder / SEED).read_text())


def bundled_handout() -> dict[str, bytes]:
    """Of every lecture and assignment, for a learner who is in no class."""
    files = [*installed().values(), *ASSIGNMENTS, *DATA_FILES.values()]
    material = {file.relative_to(NOTEBOOKS).as_posix(): file.read_bytes() for file in files}
    cases = {file: file for file in sorted(VISIBLE.glob("*.json"))}
    # Always the same seed, so that a later one is taken as an update of the same course.
    return _handout(material, cases, ASSIGNMENTS[0].stem, seed=TOP)


def zipped(handout: dict[str, bytes]) -> bytes:
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in handout.items():
            archive.writestr(f"{TOP}/{name}", content)
    return packed.getvalue()


def _handout(
    material: dict[str, bytes], cases: dict[Path, Path], first: str, seed: str
) -> dict[str, bytes]:
    contents = _library(cases | _variants(material)) | _packaging()
    contents |= {f"notebooks/{place}": content for place, content in material.items()}
    contents["README.md"] = README.read_text("utf-8").format(assignment=first).encode()
    return contents | manifest_for(contents, seed)


def _cases(material: dict[str, bytes], course: Path) -> dict[Path, Path]:
    """Of the assignments' tasks, and of any other that a lecture demonstrates."""
    found = {}
    for place, content in material.items():
        if place.endswith(".ipynb"):
            for task in sorted(tasks_named(nbformat.reads(content.decode("utf-8-sig"), 4))):
                own, bundled = course / "visible" / f"{task}.json", VISIBLE / f"{task}.json"
                if place.startswith("assignments/"):
                    found[bundled] = own
                elif existing := [file for file in (bundled, own) if file.exists()]:
                    found.setdefault(bundled, existing[0])
    return found


def _variants(material: dict[str, bytes]) -> dict[Path, Path]:
    numbers = {place[:2] for place in material if re.fullmatch(r"\d\d_[^/]*\.ipynb", place)}
    return {file: file for file in sorted(VARIANTS.glob("*.json")) if file.stem in numbers}


def _library(recorded: dict[Path, Path]) -> dict[str, bytes]:
    """`recorded` has places in the library, and the file to put at each."""
    code = (file for file in sorted(LIBRARY.rglob("[!.]*")) if file.is_file())
    kept = {file: file for file in code if not LEFT_OUT & set(file.relative_to(LIBRARY).parts)}
    files = {name: MATERIAL / name for name in ("start.py", "LICENSE", "constraints.txt")}
    for place, file in (kept | recorded).items():
        files[place.relative_to(LIBRARY.parent).as_posix()] = file
    return {name: file.read_bytes() for name, file in files.items()}


def _packaging() -> dict[str, bytes]:
    """The project's own pyproject.toml, without the grader and the development tools."""
    project = (MATERIAL / "pyproject.toml").read_text("utf-8").partition("\n# A handout's copy")[0]
    kept = "".join(line for line in project.splitlines(True) if "# grader only" not in line)
    return {"pyproject.toml": kept.encode(), "requirements.txt": b"-e .\n-c constraints.txt\n"}

"""Where the course's notebooks are."""

from pathlib import Path

from course_lib._course.files import wanted

_HERE = Path(__file__).resolve().parent
# A wheel carries the notebooks inside the package. In a checkout they lie beside it.
MATERIAL = _HERE / "material" if (_HERE / "material").is_dir() else _HERE.parents[1]
NOTEBOOKS = MATERIAL / "notebooks"
FIRST_LECTURE = "00_start_here.ipynb"
RECORD = ".copied.json"
"""In a working copy: what each file held when it was copied. Without it, all count as changed."""


def lectures_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


LECTURES = lectures_in(NOTEBOOKS)
REFERENCE_PAGES = sorted(NOTEBOOKS.glob("reference/*.ipynb"))
ASSIGNMENTS = sorted(NOTEBOOKS.glob("assignments/*.ipynb"))

_BESIDE = NOTEBOOKS / "assignments"
DATA_FILES = {
    file.relative_to(_BESIDE).as_posix(): file
    for file in sorted(_BESIDE.rglob("*"))
    if file.is_file()
    and file.suffix != ".ipynb"
    and not any(part.startswith((".", "__pycache__")) for part in file.relative_to(_BESIDE).parts)
}
"""The files beside the assignments, by their path from there. They all share one folder."""


def handed_out() -> dict[str, Path]:
    """All that belongs in a working copy, by its path there."""
    files = {file.relative_to(NOTEBOOKS): file for file in sorted(NOTEBOOKS.rglob("*"))}
    left_out = {"progress.json", "practice.json"}  # from running a notebook where it lies
    if any((NOTEBOOKS / "src" / f"{lecture.stem}.py").exists() for lecture in LECTURES):
        left_out.add("src")  # the project's sources, and not a folder of an instructor's
    return {
        path.as_posix(): file
        for path, file in files.items()
        if file.is_file() and wanted(path.parts) and path.parts[0] not in left_out
    }


def in_teaching_order(lecture: str) -> float:
    """A key to sort lectures' numbers by: 13 is taught after 07, and 14 after 08."""
    return {"13": 7.5, "14": 8.5}.get(lecture, int(lecture))

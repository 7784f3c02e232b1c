"""The small file in a learner's folder that says which tasks have passed."""

from pathlib import Path

from course_lib._course.contents import RECORD
from course_lib._course.files import read_stored, write_stored

NAME = "progress.json"


def learners_folder(notebooks: Path) -> Path:
    """Where the file belongs, for the notebooks in this folder."""
    return notebooks.parent if notebooks.name == "assignments" else notebooks


def read(folder: Path) -> dict[str, bool]:
    """Whether each task passed its latest check."""
    return read_stored(folder / NAME, lambda passed: dict(passed)) or {}


def note(folder: Path, results: dict[str, bool]) -> None:
    try:
        write_stored(folder / NAME, {"passed": read(folder) | results})
    except (OSError, ValueError) as error:
        print(f"Your progress was not saved: {error}")


def is_kept_in(folder: Path) -> bool:
    """Whether it is a working copy, or an unpacked handout's own notebooks."""
    return any((folder / name).exists() for name in (RECORD, NAME, "../handout.json"))


def note_from_notebook(task: str, passed: bool) -> None:
    """Only a working copy's assignments count: not a lecture's example, nor a grader's run."""
    folder = learners_folder(here := Path.cwd())
    if folder != here and is_kept_in(folder):
        note(folder, {task: passed})

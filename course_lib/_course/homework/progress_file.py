"""The small file in a learner's folder that says which tasks have passed."""

import json
from pathlib import Path
from uuid import uuid4

NAME = "progress.json"
FORMAT = 1


def learners_folder(notebooks: Path) -> Path:
    """Where the file belongs, for the notebooks in this folder."""
    return notebooks.parent if notebooks.name == "assignments" else notebooks


def read(folder: Path) -> dict[str, bool]:
    """Whether each task passed its latest check."""
    file = folder / NAME
    if not file.exists():
        return {}
    try:
        data = json.loads(file.read_bytes())
        found = data["format"]
        passed = dict(data["passed"]) if found == FORMAT else None
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{file} is damaged. Delete it, and check your work again.") from error
    if passed is None:
        raise ValueError(f"{file} has format {found}, not {FORMAT}. Upgrade the course.")
    return passed


def note(folder: Path, results: dict[str, bool]) -> None:
    text = json.dumps({"format": FORMAT, "passed": read(folder) | results}, indent=1)
    partial = folder / f".{NAME}.{uuid4().hex}"  # two notebooks may write at once
    partial.write_text(text + "\n", encoding="utf-8")
    partial.replace(folder / NAME)


def note_from_notebook(task: str, passed: bool) -> None:
    """Only a working copy's assignments count: not a lecture's example, nor a grader's run."""
    folder = learners_folder(here := Path.cwd())
    if folder != here and (folder / NAME).exists():
        try:
            note(folder, {task: passed})
        except (OSError, ValueError) as error:
            print(f"Your progress was not saved: {error}")

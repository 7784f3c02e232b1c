"""A learner's progress through the whole course."""

from itertools import groupby
from pathlib import Path

from IPython.display import Markdown

from course_lib._course.contents import LECTURES
from course_lib._course.homework import progress_file
from course_lib._course.homework.assignment import released
from course_lib._course.homework.editors import in_colab
from course_lib._course.practice import results
from course_lib._course.practice.recorded import recorded_kinds

IN_COLAB = (
    "Colab gives each notebook a machine of its own, so your assignments cannot be seen from here. "
    "The practice below is this session's."
)
NO_COPY = "`check` keeps no results in this folder. It does in one that `svm-course copy` has made."


def progress(folder: str | Path | None = None) -> Markdown:
    """Tables of the tasks that passed their latest check in this folder, and of the practice."""
    folder = Path(folder or progress_file.learners_folder(Path.cwd()))
    caveat = [] if progress_file.is_kept_in(folder) else [NO_COPY, ""]
    tasks = [IN_COLAB] if in_colab() else [*caveat, *_assignments(folder)]
    return Markdown("\n".join([*tasks, "", *_practice(folder)]))


def _assignments(folder: Path) -> list[str]:
    passed = progress_file.read(folder)
    rows = ["| Assignment | Tasks passed | Points for code | Next task |", "|:--|:--|:--|:--|"]
    for assignment in released():
        name, points = assignment.name, assignment.points
        done = [task for task in points if passed.get(task)]
        boxes = _boxes([task in done for task in points])
        earned = f"{sum(points[task] for task in done):g} of {sum(points.values()):g}"
        following = next((f"`{task}`" for task in points if task not in done), "Done ✓")
        rows.append(f"| [{name}](assignments/{name}.ipynb) | {boxes} | {earned} | {following} |")
    return rows


def _practice(folder: Path) -> list[str]:
    saved, files = results.read(folder), {file.name[:2]: file for file in LECTURES}
    latest = {attempt.kind: attempt.score for attempt in saved.attempts}
    rows = ["| Practice | Right at the last try | Tries | Next question |", "|:--|:--|:--|:--|"]
    for lecture, kinds in groupby(recorded_kinds(), key=lambda kind: kind["lecture"]):
        if lecture not in files:
            continue
        titles = {kind["name"]: kind["title"] for kind in kinds}
        left = [name for name in titles if latest.get(name) != 1]
        following = titles[min(left, key=lambda name: latest.get(name, 1))] if left else "Done ✓"
        tries = sum(attempt.kind in titles for attempt in saved.attempts)
        link = f"[{files[lecture].stem}]({files[lecture].name}#Practice)"
        rows.append(
            f"| {link} | {_boxes([n not in left for n in titles])} | {tries} | {following} |"
        )
    if mocks := [f"{mock.marks} of {mock.of}" for mock in saved.mocks[-5:]]:
        rows += ["", f"Your marks in mock exams, oldest first: {', '.join(mocks)}."]
    return rows if len(rows) > 2 else []


def _boxes(done: list[bool]) -> str:
    return f"{''.join('■' if each else '□' for each in done)} {sum(done)} of {len(done)}"

"""A learner's progress through the whole course."""

from pathlib import Path

from IPython.display import Markdown

from course_lib._course.homework import progress_file
from course_lib._course.homework.assignment import released


def progress(folder: str | Path | None = None) -> Markdown:
    """A table of the tasks that passed their latest check, in this folder's assignments."""
    passed = progress_file.read(Path(folder or progress_file.learners_folder(Path.cwd())))
    rows = ["| Assignment | Tasks passed | Points for code | Next task |", "|:--|:--|:--|:--|"]
    for assignment in released():
        name, points = assignment.name, assignment.points
        done = [task for task in points if passed.get(task)]
        boxes = "".join("■" if task in done else "□" for task in points)
        earned = f"{sum(points[task] for task in done):g} of {sum(points.values()):g}"
        following = next((f"`{task}`" for task in points if task not in done), "Done ✓")
        link = f"[{name}](assignments/{name}.ipynb)"
        rows.append(f"| {link} | {boxes} {len(done)} of {len(points)} | {earned} | {following} |")
    return Markdown("\n".join(rows))

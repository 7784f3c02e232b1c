"""svm-grader grade beside plain nbgrader, on the same honest submissions.

python -m benchmarks.grading [race] [scale] [--assignment a1]
"""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import click
import psutil
from nbgrader.api import Gradebook

from autograder.course.folder import full_name
from autograder.execution.workers import compile_imports
from autograder.samples.making import Students
from benchmarks.tables import row, table

OURS = "autograder.commands.cli"


def timed(course: Path, *command: str) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the command's own process."""
    start, peak = perf_counter(), 0
    with (course.parent / "log").open("w+") as log:
        process = psutil.Popen([sys.executable, "-m", *command], cwd=course, stdout=log, stderr=log)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            sleep(0.05)
        if process.returncode:
            raise click.ClickException(Path(log.name).read_text("utf-8")[-2000:])
    return perf_counter() - start, peak / 1e6


def with_class(empty: Path, name: str, size: int, label: str) -> Path:
    course, students = shutil.copytree(empty, empty.with_name(label)), Students(empty, name)
    for n in range(size):
        (folder := course / "submitted" / f"s{n:04}" / name).mkdir(parents=True)
        (folder / f"{name}.ipynb").write_bytes(students.notebook(n))
    return course


def marks(course: Path, name: str) -> dict[str, float]:
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}", "svm") as gradebook:
        return {each.student_id: each.score for each in gradebook.assignment_submissions(name)}


def race(empty: Path, name: str) -> None:
    table("60 submissions | Seconds | Against autograde | With its feedback | Marks that differ")
    plain = with_class(empty, name, 60, "plain")
    grading, _ = timed(plain, "nbgrader", "autograde", name)
    feedback, _ = timed(plain, "nbgrader", "generate_feedback", name)
    row("`nbgrader autograde`", f"{grading:.0f}", "", "", "")
    row("`nbgrader generate_feedback`", f"{feedback:.0f}", "", "", "")
    for options in [], ["--figures"], ["--jobs", "1"]:
        course = with_class(empty, name, 60, f"ours{len(options)}")
        seconds, _ = timed(course, OURS, "grade", name, *options)
        ratios = (f"{theirs / seconds:.1f}×" for theirs in (grading, grading + feedback))
        differ = len(marks(plain, name).items() - marks(course, name).items())
        row(f"`{' '.join(['svm-grader grade', *options])}`", f"{seconds:.0f}", *ratios, differ)


def scale(empty: Path, name: str) -> None:
    table("Submissions | Seconds | Each (s) | Peak memory (MB) | Again, all unchanged (s)")
    for size in 60, 600:
        course = with_class(empty, name, size, f"class{size}")
        (seconds, peak), (again, _) = (timed(course, OURS, "grade", name) for _ in range(2))
        row(size, f"{seconds:.0f}", f"{seconds / size:.2f}", f"{peak:.0f}", f"{again:.0f}")


PARTS = {"race": race, "scale": scale}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--assignment", default="a1", show_default=True)
def main(parts: tuple[str, ...], assignment: str) -> None:
    compile_imports()  # both sides would pay for missing bytecode in every job
    with TemporaryDirectory() as temporary:
        empty = Path(temporary, "empty")
        init = [sys.executable, "-m", OURS, "init", str(empty), "-a", assignment]
        subprocess.run(init, check=True, capture_output=True)
        for part in parts or PARTS:
            PARTS[part](empty, full_name(assignment, empty / "source"))


if __name__ == "__main__":
    main()

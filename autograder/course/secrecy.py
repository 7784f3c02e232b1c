"""Notice what was copied or linked into lectures/ by mistake, before a class is given it."""

import filecmp
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from autograder.course.folder import ASSIGNMENTS, LECTURES, SEED, files_in
from autograder.course.people import CLASS
from course_lib._course.homework.assignment import answers_in, read_notebook

PRIVATE = (
    *("hidden", "tasks", "questions", "removed"),
    *("results", "feedback", "reports", "exports", "sheets", "markers", "deadlines"),
)
PRIVATE_FILES = "gradebook.db", CLASS
EXAM_ANSWERS = "keys/key_?.pdf", "keys/seed.txt", "moodle.xml", "canvas.zip"
SOLUTION = re.compile(rb"BEGIN (SOLUTION|HIDDEN TESTS)|from autograder\.(task|question) import")


def require_no_secrets(files: Iterable[Path], course: Path) -> None:
    private = [file for name in PRIVATE for file in files_in(course / name).values()]
    private += [course / name for name in PRIVATE_FILES]
    by_size = defaultdict(list)
    for file in filter(Path.exists, [*private, ASSIGNMENTS.with_name("held_out_peptides.csv")]):
        by_size[file.stat().st_size].append(file)
    seed = (course / SEED).read_bytes().strip()
    for file in files:
        content = file.read_bytes()
        alike = by_size[len(content)] if content.strip() else []
        if copied := [each for each in alike if filecmp.cmp(each, file, shallow=False)]:
            cause = f"is a copy of {copied[0]}"
        elif len(seed) > 20 and seed in content:  # a short one could be any number
            cause = "holds the course's seed"
        elif any(map(file.match, EXAM_ANSWERS)):
            cause = "has the name of an exam's answers"
        elif SOLUTION.search(content):
            cause = "holds solutions or hidden tests"
        elif file.suffix == ".ipynb" and answers_in(read_notebook(file)):
            cause = "is an assignment, and may hold answers"
        else:
            continue
        raise ValueError(
            f"{file} {cause}. Students get everything in {course / LECTURES}, so move it out."
        )

"""Record the variants that learners practice on."""

import json
from itertools import groupby
from pathlib import Path

from autograder.exams.kinds import all_kinds
from autograder.exams.recording import SEED, VARIANTS, record
from autograder.exams.variants import variants
from course_lib._course.files import FORMAT, write_whole
from course_lib._course.practice.recorded import FOLDER


def build() -> list[Path]:
    files = []
    for lecture, kinds in groupby(all_kinds(), key=lambda kind: kind.lecture):
        recorded = [record(kind, variants(kind, SEED, VARIANTS)) for kind in kinds]
        fields = {"format": FORMAT, "kinds": recorded}
        text = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
        files.append(FOLDER / f"{lecture}.json")
        write_whole(files[-1], text.replace('{"id":', '\n{"id":') + "\n")  # a variant to a line
    return files

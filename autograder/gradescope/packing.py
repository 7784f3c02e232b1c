"""The zip: one assignment's cases and the code that judges, with no masters and no seed."""

import json
import stat
import sys
from dataclasses import asdict
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import nbformat

from autograder.course.folder import files_in
from autograder.execution.sandbox import CODE, GRADER
from autograder.gradescope.grading import BESIDE, NOTEBOOK, SCHEME, Settings
from autograder.marking.scheme import Scheme
from course_lib._course.contents import MATERIAL
from course_lib._course.files import write_whole

SCRIPTS = "setup.sh", "run_autograder"
STAGES = "gradescope", "intake", "execution", "lms", "sheets"
"""Those of the grader that grading.py imports."""
OTHER_ASSIGNMENTS = "_course/material/", "_course/checking/cases/"
"""In course_lib."""


def write_autograder(target: Path, scheme: Scheme, settings: Settings) -> None:
    with ZipFile(packed := BytesIO(), "w") as archive:
        for name, content in (_program() | _assignment(scheme, settings)).items():
            entry = ZipInfo(name)
            entry.create_system = 3  # Unix, or the mode of a zip made on Windows is ignored
            entry.external_attr = (stat.S_IFREG | (0o755 if name in SCRIPTS else 0o644)) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    write_whole(target, packed.getvalue())


def _program() -> dict[str, bytes]:
    files = {name: MATERIAL / name for name in ("LICENSE", "pyproject.toml", "constraints.txt")}
    for name, file in files_in(CODE["course_lib"]).items():
        if not name.startswith(OTHER_ASSIGNMENTS):
            files[f"course_lib/{name}"] = file
    modules = [file for stage in STAGES for file in sorted((GRADER / stage).rglob("*.py"))]
    for file in GRADER / "__init__.py", *modules:
        files[file.relative_to(GRADER.parent).as_posix()] = file
    # Read as text, since bash fails on the line endings of a checkout on Windows.
    texts = {name: Path(__file__).with_name(name).read_text("utf-8") for name in SCRIPTS}
    texts["python-version"] = "{}.{}\n".format(*sys.version_info)  # the pins depend on it
    contents = {name: text.encode() for name, text in texts.items()}
    return contents | {name: file.read_bytes() for name, file in files.items()}


def _assignment(scheme: Scheme, settings: Settings) -> dict[str, bytes]:
    contents = {f"{BESIDE}/{name}": content for name, content in scheme.files.items()}
    contents[NOTEBOOK] = nbformat.writes(scheme.released.notebook).encode()
    questions = {}
    for key, question in scheme.questions.items():
        checks = []
        for check in question.checks:
            path = f"{'hidden' if check.hidden else 'visible'}/{check.file.name}"
            contents[path] = check.file.read_bytes()
            checks.append([check.function, path, check.hidden])
        questions[key] = vars(question) | {"checks": checks}
    stored = {"name": scheme.released.name, "questions": questions, "settings": asdict(settings)}
    return contents | {SCHEME: json.dumps(stored, indent=1).encode()}

"""svm-course update: a newer handout into its folder, and from there into the working copy."""

import os
import runpy
import subprocess
import sys
from pathlib import Path
from typing import Any

from click import echo

from course_lib._course.contents import MATERIAL, RECORD
from course_lib._course.handouts import PENDING, prepare
from course_lib._course.working_copy import DEFAULT_FOLDER

IF_OPEN = (
    "If JupyterLab is open, save your work, choosing Overwrite if it asks. Then shut it down and "
    "start the course again, which carries over what you have just saved."
)


def refuse_if_unfinished() -> None:
    if (MATERIAL / PENDING).exists():
        raise ValueError(f"An update was cut short. To finish it, run start.py in {MATERIAL}.")


def update(handout: Path, folder: Path | None, anyway: bool, prepare_only: bool) -> int:
    if folder is None:  # JupyterLab's terminal opens in the working copy
        folder = Path.cwd() if Path(RECORD).exists() else MATERIAL / DEFAULT_FOLDER
    if (MATERIAL / PENDING).exists():
        _start()["finish_update"]()
    if prepare(handout, MATERIAL, folder, anyway):
        echo(f"Updating {MATERIAL}.\n{IF_OPEN}")
    else:
        echo("You have this handout already.")
    if prepare_only:
        return 0
    before = _start()["fingerprint"]()
    _start()["finish_update"]()
    start = _start()  # the new one. From here on, this process must import no more of the library
    if Path(sys.prefix).resolve() != start["VENV"].resolve():
        if start["fingerprint"]() != before:
            echo(f"The course needs other packages now. In {MATERIAL}, run:")
            echo(f'  pip install -r requirements.txt\n  svm-course copy "{folder}"')
            return 1
    elif os.name == "nt" and not start["installed"]():  # Windows cannot replace a running program
        echo("The course needs other packages now. Shut JupyterLab down, and run: python start.py")
        return 1
    else:
        start["install"]()
    command = sys.executable, "-m", "course_lib._course.cli", "copy", folder.resolve()
    return subprocess.call(command, cwd=MATERIAL)


def _start() -> dict[str, Any]:
    return runpy.run_path(str(MATERIAL / "start.py"))

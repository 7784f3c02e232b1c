"""Run jobs as root in a container of their own, where bubblewrap can make no namespaces."""

import ctypes
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from autograder.execution.sandbox import CODE, confined, new_user
from course_lib._course.notebook.job import execute
from course_lib._course.notebook.trial import Run

PR_SET_CHILD_SUBREAPER = 36


@contextmanager
def unprivileged(closed: list[Path]) -> Iterator[Run]:
    """A way to run one job at a time. It closes these paths, for good, to all but root.

    Use it only in a process that has no children of its own to keep.
    """
    if os.geteuid() != 0:
        raise OSError("Only root can run students' code as another user.")
    for path in closed:
        os.chown(path, 0, 0)
        path.chmod(0o700)
    # A process whose parent has ended then becomes a child of this one, and can be found.
    if ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0))):
        raise OSError("This container cannot keep track of the processes that a notebook starts.")
    with TemporaryDirectory() as code:  # the originals may be in a closed folder
        for name, source in CODE.items():
            (shutil.copytree if source.is_dir() else shutil.copy)(source, Path(code, name))
        for path in Path(code), *Path(code).rglob("*"):
            path.chmod(0o755)
        try:
            yield partial(execute, launch=partial(_launch, code, new_user(), closed))
        finally:
            _end_descendants()


def _launch(
    code: str, user: int, closed: list[Path], home: Path
) -> tuple[list[str], dict[str, str]]:
    _end_descendants()  # of the last runner
    os.chown(home, user, user)
    return confined(code, str(home), user, list(map(str, closed)))


def _end_descendants() -> None:
    """It returns only when the system says that there are none."""
    with suppress(ChildProcessError):
        while True:
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            os.wait()

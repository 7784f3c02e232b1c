"""One process of the runner. Nothing that it says is trusted, and it may stop at any time."""

import json
import os
import site
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any

import psutil

from course_lib._course.guard import Budget
from course_lib._course.notebook.runner import MEMORY

MAX_REPLY = 16 * 2**20
TOO_SLOW, TOO_BIG, QUIT = "TooSlow", "MemoryError", "PythonQuit"
NO_VERDICT = STALLED, KILLED = "Stalled", "PythonKilled"
"""The machine may be the cause: it can be swamped, and it kills a process when memory runs out."""
ENVIRONMENT = {
    **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "LOKY_MAX_CPU_COUNT": "1",  # scikit-learn's n_jobs=-1 then means the same on every machine
    "MALLOC_ARENA_MAX": "1",  # each further arena would count against the limit on memory
    "MPLBACKEND": "agg",
    "NBGRADER_EXECUTION": "autograde",
    "PIP_NO_INDEX": "1",  # a cell's %pip install gives up at once, and changes nothing
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}
Launch = Callable[[Path], tuple[list[str], dict[str, str]]]
"""From an empty folder to the command that starts the runner, and what its environment adds."""


class Lost(Exception):
    """The process is of no further use. The argument is one of the five names above."""


def unconfined(folder: Path) -> tuple[list[str], dict[str, str]]:
    needed = "PATH", "SYSTEMROOT", "LD_LIBRARY_PATH"
    kept = {name: os.environ[name] for name in needed if name in os.environ}
    own = dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(folder))
    path = {"PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[3]), *user_site()])}
    return [sys.executable, "-P", "-m", "course_lib._course.notebook.runner"], kept | own | path


def user_site() -> list[str]:
    return [folder for folder in [site.getusersitepackages()] if folder in sys.path]


class Session:
    def __init__(self, process: Any, talker: ThreadPoolExecutor, log: IO[bytes]) -> None:
        self._process, self._talker, self._log = process, talker, log

    def ask(self, patience: float, **request: Any) -> Any:
        reply, budget = self._talker.submit(self._exchange, request), None
        while not wait([reply], 0.2).done:
            if self._process.poll() is not None:  # a child of it may still hold the pipe
                raise Lost(self._end())
            budget = budget or Budget(patience, lambda: self._total(_cpu_time))
            if overrun := budget.overrun():
                raise Lost(overrun.__name__)
            if self._total(lambda member: member.memory_info().rss) > MEMORY:
                raise Lost(TOO_BIG)
        try:
            return reply.result()
        except (OSError, ValueError, RecursionError) as error:
            raise Lost(self._end()) from error

    def last_words(self) -> str:
        """Only errors from before the first cell get here."""
        self._log.seek(0)
        return "".join(self._log.read(20_000).decode(errors="replace").splitlines()[-1:])

    def _exchange(self, request: dict[str, Any]) -> Any:
        self._process.stdin.write(json.dumps(request).encode() + b"\n")
        self._process.stdin.flush()
        return json.loads(self._process.stdout.readline(MAX_REPLY))

    def _end(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            if self._process.wait(2) in (-9, 128 + 9):  # SIGKILL, as Python and a sandbox report it
                return KILLED
        return QUIT

    def _total(self, measure: Callable[[psutil.Process], float]) -> float:
        total = 0.0
        for member in _family(self._process.pid):
            with suppress(psutil.Error):
                total += measure(member)
        return total


@contextmanager
def session(launch: Launch) -> Iterator[Session]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, TemporaryFile() as log:
        command, environment = launch(Path(folder))
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            cwd=folder,
            env=ENVIRONMENT | environment,
            start_new_session=True,  # Ctrl-C must not look like a student's crash
        )
        talker = ThreadPoolExecutor(1)
        try:
            yield Session(process, talker, log)
        finally:
            for member in _family(process.pid) if process.returncode is None else ():
                with suppress(psutil.Error):
                    member.kill()
            process.wait()
            talker.submit(_hang_up, process)
            talker.shutdown(wait=False)


def _hang_up(process: Any) -> None:
    with process.stdout, suppress(OSError):
        process.stdin.close()


def _family(pid: int) -> list[psutil.Process]:
    family = []
    with suppress(psutil.Error):
        family.append(psutil.Process(pid))
        family += family[0].children(recursive=True)
    return family


def _cpu_time(process: psutil.Process) -> float:
    """With that of its children that have ended."""
    return sum(process.cpu_times()[:4])

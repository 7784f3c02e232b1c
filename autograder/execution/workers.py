"""Where jobs run: on this machine's cores, or on a Dask cluster."""

import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import psutil

from autograder.execution.advice import sandbox_advice
from autograder.execution.sandbox import sandboxed
from course_lib._course.notebook.job import Job, Report, execute
from course_lib._course.notebook.session import Launch, unconfined
from course_lib._course.notebook.trial import Run


@contextmanager
def workers(
    sandbox: bool, secrets_in: list[str], count: int | None = None, scheduler: str | None = None
) -> Iterator[tuple[Run, int]]:
    """A way to run a job, and how many may run at once."""
    launch = partial(sandboxed, secrets_in) if sandbox else unconfined
    if scheduler is None:
        compile_imports()
        yield partial(_run_here, launch), count or _cores()
        return
    try:
        from distributed import Client
    except ImportError as error:
        command = "python start.py tools, or in your own environment: pip install distributed"
        raise OSError(f"--scheduler needs Dask. Run: {command}") from error

    def run(job: Job) -> Report:
        try:
            return client.submit(execute, job, launch, pure=False).result()
        except CancelledError as error:
            raise OSError("The cluster went away. Run the command again to go on.") from error
        except Exception as error:  # such as a job that has outlived several workers
            return Report(problem=f"It could not be run. {type(error).__name__}: {error}"[:300])

    with Client(scheduler, timeout=15, set_as_default=False) as client:
        client.wait_for_workers(1, timeout=60)
        client.run(compile_imports)
        client.run(_require_working, launch)
        # Twice as many, so that no worker waits while this machine judges its last job.
        yield run, count or 2 * sum(client.nthreads().values())


def _run_here(launch: Launch, job: Job) -> Report:
    if (report := execute(job, launch)).problem:
        _require_working(launch)
    return report


def _require_working(launch: Launch) -> None:
    """If even an empty job fails, the fault is this machine's, and no student's."""
    if problem := execute(Job([]), launch).problem:
        raise OSError(problem if launch is unconfined else f"{problem}\n{sandbox_advice()}")


def compile_imports() -> None:
    """Nothing can be written in the sandbox, so each job would compile these afresh."""
    modules = ["IPython", "numpy", "matplotlib", "sklearn", "course_lib._course.notebook.runner"]
    if not all(Path(str(getattr(find_spec(name), "cached", ""))).exists() for name in modules):
        modules += ["course_lib.plots.figures"]
        script = f"import {', '.join(modules)}"
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "MPLBACKEND": "agg"}
        subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)


def _cores() -> int:
    me = psutil.Process()
    return len(me.cpu_affinity()) if hasattr(me, "cpu_affinity") else psutil.cpu_count() or 1

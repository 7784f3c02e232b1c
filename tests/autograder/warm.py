"""A command in a process of its own, forked from one that has done the slow imports already."""

import multiprocessing
import os
import runpy
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
context.set_forkserver_preload(["nbgrader.apps", "autograder.marking.run", "autograder.pages"])


def start(module, arguments, folder, log):
    """As `python -m module` in that folder. What it prints goes to the file `log`."""
    command = [module, *map(str, arguments)]
    process = context.Process(target=_main, args=(command, folder, dict(os.environ), log))
    process.start()
    return process


def run(module, arguments, folder):
    """Its exit status, and what it printed."""
    with TemporaryDirectory() as temporary:
        process = start(module, arguments, folder, log := Path(temporary, "log"))
        process.join()
        return process.exitcode, log.read_text("utf-8")


def _main(command, folder, environment, log):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.argv = command
    runpy.run_module(command[0], run_name="__main__")

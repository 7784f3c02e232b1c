"""What an assignment does while a learner has it open. Under a grader it does none of this."""

import os
from functools import cache
from pathlib import Path
from traceback import walk_tb
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from course_lib._course.guard import Budget, Explained, TooSlow, Watchdog
from course_lib._course.homework.editors import instead_of_the_button

SECONDS = 30
"""Of CPU time, for a read-only cell. A grader gives any cell as much."""


def check_notebook(file: str | Path | None = None) -> None:
    """Show a button that saves this notebook, and then does what `svm-course check` does.

    Given a saved `file`, check that at once. This is for editors that cannot have the button.
    """
    if not _is_live():
        return
    from course_lib._course.homework.page import Page, checked  # slow to import

    if file:
        print(checked(Path(file)))
    elif advice := instead_of_the_button():
        print(advice)
    else:
        display(Page())


@cache  # a second call must not add a second watcher
def watch_cells() -> None:
    """Stop any read-only cell that never ends, and show the error at which Run All stops."""
    if _is_live() and not instead_of_the_button():  # both need JupyterLab's page
        _Watcher(get_ipython())


def _is_live() -> bool:
    return hasattr(get_ipython(), "kernel") and "NBGRADER_EXECUTION" not in os.environ


class _Watcher:
    def __init__(self, shell: Any) -> None:
        from course_lib._course.homework.page import Page

        self.page, self.shell = Page(), shell
        self.watchdog: Watchdog | None = None
        shell.events.register("pre_run_cell", self.before)
        shell.events.register("post_run_cell", self.after)
        shell.set_custom_exc((TooSlow,), lambda _, __, error, *a, **k: self.explain(error))

    def before(self, _: object) -> None:
        """A learner's own cells may take as long as they like, and a check has its own limit."""
        kind = self.about_the_cell().get("nbgrader", {})
        if kind.get("locked") and not kind.get("grade"):
            self.watchdog = Watchdog(Budget(SECONDS))
            self.watchdog.start()

    def after(self, result: Any) -> None:
        self.dismiss()
        self.page.failed = {}
        if result and not result.success:
            lines = len(result.info.raw_cell.splitlines())
            self.page.failed = {"id": self.about_the_cell().get("cellId"), "lines": lines}

    def about_the_cell(self) -> dict[str, Any]:
        return self.shell.kernel.get_parent().get("metadata") or {}

    def dismiss(self) -> None:
        if self.watchdog:
            self.watchdog.on_duty = False
            self.watchdog.dismissed.set()

    def explain(self, error: TooSlow) -> None:
        self.dismiss()
        own = (f for f, _ in walk_tb(error.__traceback__) if f.f_globals is self.shell.user_ns)
        calls = dict.fromkeys(f.f_code.co_name for f in own if f.f_code.co_name.isidentifier())
        message = Explained(
            f"✗ This cell was stopped, since it was still running after {SECONDS} seconds. "
            f"Does every loop in your functions end?\n\n{' → '.join(['This cell', *calls])}"
            "\n\nIf your code is only slow, copy this cell's text to a new one, which has no limit."
        )
        self.shell.showtraceback((TooSlow, message, None))

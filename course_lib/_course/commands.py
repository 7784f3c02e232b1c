"""What svm-course and svm-grader both do about the machine's troubles."""

import sys
from io import TextIOWrapper
from typing import Any

import click


class Commands(click.Group):
    explained: tuple[type[Exception], ...] = (OSError,)  # shown with no traceback

    def main(self, *arguments: Any, **options: Any) -> Any:
        if isinstance(sys.stdout, TextIOWrapper):  # redirected on Windows, it has no ✓ or α
            sys.stdout.reconfigure(errors="backslashreplace")
        return super().main(*arguments, **options)

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except BrokenPipeError:  # click ends quietly, as a pipe into `head` wants
            raise
        except self.explained as error:
            raise click.ClickException(str(error)) from error

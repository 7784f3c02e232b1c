"""svm-course check."""

from pathlib import Path

import click


@click.command()
@click.argument("notebook", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def check(notebook: Path) -> None:
    """Run an assignment's NOTEBOOK as the grader will, and show its visible marks.

    The file is not changed. The exit status is 0 only if nothing is left to do.
    """
    from course_lib._course.notebook.own_check import OwnCheck  # slow to import

    try:
        own = OwnCheck(notebook.resolve())
        click.echo(f"Running {own.assignment.name}, as last saved, in a fresh Python...\n")
        lines, done = own.run()
    except (OSError, ValueError) as error:
        raise click.ClickException(str(error)) from error
    click.echo("\n".join(lines))
    raise SystemExit(int(not done))

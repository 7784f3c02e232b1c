"""svm-course, the command for studying and presenting."""

import os
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import click

from course_lib._course import updating
from course_lib._course.commands import Commands
from course_lib._course.contents import LECTURES, lectures_in
from course_lib._course.working_copy import DEFAULT_FOLDER, copy_notebooks

main = Commands("svm-course", help="Study or present the support vector machine course.")
main.explained += (ValueError,)


@main.command()
@click.argument("notebook", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def check(notebook: Path) -> None:
    """Run an assignment's NOTEBOOK as the grader will, and show its visible marks.

    The file is not changed. The exit status is 0 only if nothing is left to do.
    """
    updating.refuse_if_unfinished()
    from course_lib._course.own_check import own_check  # slow to import

    raise SystemExit(0 if own_check(notebook.resolve()) else 1)


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def copy(folder: Path) -> None:
    """Copy the lectures and assignments to DIR. Your own work there is kept."""
    updating.refuse_if_unfinished()
    raise SystemExit(0 if copy_notebooks(folder) else 1)


@main.command()
@click.argument("handout", type=click.Path(path_type=Path))
@click.argument(
    "folder", metavar="[DIR]", required=False, type=click.Path(file_okay=False, path_type=Path)
)
@click.option("--anyway", is_flag=True, help="Accept an older handout, or another course's.")
@click.option("--prepare-only", is_flag=True, hidden=True)  # start.py does the rest itself
def update(handout: Path, folder: Path | None, anyway: bool, prepare_only: bool) -> None:
    """Bring a newer HANDOUT, zipped or unpacked, into this one's folder and your copy in DIR.

    Your answers and notes are carried into an assignment that has changed, and the old file is
    kept. If this is interrupted, run it again.
    """
    raise SystemExit(updating.update(handout, folder, anyway, prepare_only))


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", metavar="[DIR] [JUPYTER OPTIONS]", nargs=-1, type=click.UNPROCESSED)
def lab(arguments: tuple[str, ...]) -> None:
    """Copy the course to DIR (default: my-course), then open it in JupyterLab."""
    updating.refuse_if_unfinished()
    folder, options = _folder_and_options(arguments)
    copy_notebooks(folder)
    _launch(folder, LECTURES[0].name if LECTURES else "", options)


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("lecture")
@click.argument("arguments", metavar="[DIR] [JUPYTER OPTIONS]", nargs=-1, type=click.UNPROCESSED)
def present(lecture: str, arguments: tuple[str, ...]) -> None:
    """Show LECTURE as slides, with its labs live.

    LECTURE is a number, such as 07, for your copy in DIR (default: my-course), or any
    notebook's path. If DIR, or else the current folder, is an instructor's course, the lecture
    is the one in its lectures/.
    """
    updating.refuse_if_unfinished()
    from course_lib._course.slides.choosing import ready_to_present
    from course_lib._course.slides.stage import stage_options

    folder, options = _folder_and_options(arguments, "." if _is_course(Path()) else DEFAULT_FOLDER)
    if by_path := Path(lecture).is_file():
        notebook = Path(lecture).resolve()
    elif by_path := _is_course(folder):
        notebook = _lecture_named(lecture, lectures_in(folder / "lectures"))
    else:
        notebook = folder / _lecture_named(lecture, LECTURES).name
        copy_notebooks(folder)
    try:
        notebook, notice = ready_to_present(notebook, by_path)
    except (OSError, ValueError) as error:
        raise click.ClickException(f"Cannot make slides of {notebook}: {error}") from error
    if notice:
        click.echo(notice)
    with TemporaryDirectory() as scratch:
        _launch(notebook.parent, notebook.name, [*stage_options(Path(scratch), notice), *options])


def _is_course(folder: Path) -> bool:
    return (folder / "hidden/seed.txt").is_file() and (folder / "lectures").is_dir()


def _lecture_named(wanted: str, lectures: list[Path]) -> Path:
    found = [each for each in lectures if wanted.zfill(2) in (each.name[:2], each.stem, each.name)]
    if len(found) == 1:
        return found[0]
    names = "".join(f"\n  {lecture.stem}" for lecture in found or lectures)
    if found:
        raise click.ClickException(f"Several lectures are {wanted}. Give the name of one:{names}")
    advice = f"Give the number of one of:{names}" if names else "Give a notebook's path."
    raise click.ClickException(f"There is no lecture {wanted}. {advice}")


def _folder_and_options(
    arguments: tuple[str, ...], default: str = DEFAULT_FOLDER
) -> tuple[Path, list[str]]:
    if not arguments or arguments[0].startswith("-"):
        arguments = (default, *arguments)
    return Path(arguments[0]).resolve(), list(arguments[1:])


def _launch(folder: Path, notebook: str, options: list[str]) -> None:
    if version("ipywidgets").startswith("7."):  # allowed, because Colab has it
        raise click.ClickException(
            "JupyterLab cannot show the labs with ipywidgets 7. Run: pip install --upgrade "
            "ipywidgets jupyterlab-widgets"
        )
    from jupyterlab.labapp import LabApp  # slow to import

    # Defaults, which the user's own settings override. They keep Jupyter from asking questions.
    places = os.getenv("JUPYTER_CONFIG_PATH"), str(Path(__file__).with_name("jupyter_config"))
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, places))
    terminals = "course_lib._course.homework.terminal.CourseTerminals"
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab{'/tree/' if notebook else ''}{quote(notebook)}",
            f"--TerminalsExtensionApp.terminal_manager_class={terminals}",
            # The course needs no network, so JupyterLab should not go looking for one.
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            *options,
        ]
    )


if __name__ == "__main__":
    main(prog_name="svm-course")

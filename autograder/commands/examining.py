"""exam: papers and question banks. SymPy and Typst are imported only when it runs."""

import re
import secrets
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import click

from autograder.commands.shared import FOLDER, say
from autograder.course.folder import SEED, require_course
from course_lib._course.files import write_whole

if TYPE_CHECKING:
    from autograder.exams.kinds import Kind

MINUTES = 50
MOST_VERSIONS = {"pdf": 26, "moodle": 50, "canvas": 50}
OWN_SEED = "keys/seed.txt"
WRITTEN = "version_?.pdf", "keys/key_?.pdf", "moodle.xml", "canvas.zip"
course_option = click.option(
    "--course", type=FOLDER, help="The folder that init made. Default: this one, if it is a course."
)


def _names(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> list[str]:
    return list(dict.fromkeys(re.findall(r"[^,;\s]+", ",".join(given))))


lectures_option = click.option(
    "--lectures", multiple=True, callback=_names, metavar="NUMBERS", help="Such as 02,03,07."
)


@click.command()
@lectures_option
@course_option
def kinds(lectures: list[str], course: Path | None) -> None:
    """List the kinds of question that an exam can have."""
    found = _of_lectures(_all_kinds(_course(course)), lectures)
    width = max(len(kind.name) for kind in found)
    say(f"{k.section:5} {k.minutes:2} min  {k.name:{width}}  {k.title}" for k in found)


@click.command()
@click.argument("out", type=FOLDER)
@lectures_option
@click.option(
    "--kinds", "names", multiple=True, callback=_names, metavar="NAMES",
    help="Ask these. With --lectures, others fill the time. svm-grader kinds lists them.",
)  # fmt: skip
@click.option(
    "--versions", type=click.IntRange(1), help="Of each question. Default: 4, or 20 in a bank."
)
@click.option(
    "--minutes", type=click.IntRange(1, 600),
    help=f"The time to fill. Default: {MINUTES}, or every kind in a bank.",
)  # fmt: skip
@click.option(
    "--format", "form", type=click.Choice(list(MOST_VERSIONS), case_sensitive=False), default="pdf",
    help="Papers and keys to print (the default), or a question bank to import.",
)  # fmt: skip
@click.option("--title", help="The heading. It, or else OUT's name, decides which exam is drawn.")
@click.option(
    "--paper", "size", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4",
    help="The pages' size. Default: a4.",
)  # fmt: skip
@click.option("--replace", is_flag=True, help="Write over another exam that is in OUT.")
@course_option
def exam(
    out: Path,
    lectures: list[str],
    names: list[str],
    versions: int | None,
    minutes: int | None,
    form: str,
    title: str | None,
    size: str,
    replace: bool,
    course: Path | None,
) -> None:
    """Write an exam in the folder OUT. The same command gives the same exam again."""
    from autograder.exams import paper
    from autograder.exams.exam import draw_exam, filling

    if out.suffix.lower() in (".pdf", ".xml", ".zip"):
        raise click.BadParameter(f"it is a folder, so leave out {out.suffix}.", param_hint="OUT")
    if not (lectures or names):
        raise click.UsageError("Say what to examine, with --lectures 02,03,07 or with --kinds.")
    if (versions := versions or (4 if form == "pdf" else 20)) > MOST_VERSIONS[form]:
        raise click.BadParameter(
            f"at most {MOST_VERSIONS[form]} for {form}.", param_hint="--versions"
        )
    known = _all_kinds(course := _course(course))
    asked, others = _named(known, names), _of_lectures(known, lectures) if lectures else []
    seed_file = course / SEED if course else out / OWN_SEED
    secret = seed_file.read_text("utf-8").strip() if seed_file.exists() else secrets.token_hex(16)
    # A midterm, or a quiz in an LMS, must not give away the exam that comes after it.
    name = title or out.resolve().name
    seed = repr([secret, name, form, sorted({kind.lecture for kind in others}), minutes, names])
    minutes = minutes or (MINUTES if form == "pdf" and others else None)
    chosen = filling(minutes, asked, others, seed) if minutes else [*asked, *others]
    chosen = [kind for kind in (known if others else asked) if kind in chosen]
    needed = sum(kind.minutes for kind in chosen)
    drawn = draw_exam(
        title or ("Exam" if form == "pdf" else name), chosen, minutes or needed, versions, seed
    )
    if form == "pdf":
        files = paper.files(drawn, size)
    else:
        files = import_module(f"autograder.exams.{form}").files(drawn)
    _write(out, files | ({} if course else {OWN_SEED: f"{secret}\n".encode()}), replace)
    say(f"  {k.minutes:2} min  {k.title} ({k.name}, {k.place})" for k in chosen)
    say([f"Wrote {versions} of each question, for about {needed} minutes' work, in {out}:"])
    say(f"  {name}" for name in sorted(files))
    if minutes and needed < 0.85 * minutes:
        say([f"That is all there is for {minutes} minutes. To fill them, add a lecture."])
    if not course:
        say([f"This is not a course, so the exam has a secret seed of its own, in {seed_file}."])


def _course(given: Path | None) -> Path | None:
    if given:
        require_course(given)
    return given or (Path() if Path(SEED).exists() else None)


def _all_kinds(course: Path | None) -> list["Kind"]:
    from autograder.exams.kinds import all_kinds

    return all_kinds(course)


def _of_lectures(known: list["Kind"], lectures: list[str]) -> list["Kind"]:
    numbers, wanted = sorted({kind.lecture for kind in known}), [n.zfill(2) for n in lectures]
    if unknown := [number for number in wanted if number not in numbers]:
        raise ValueError(
            f"There are no questions on lecture {unknown[0]}. Choose from: {','.join(numbers)}."
        )
    return [kind for kind in known if kind.lecture in (wanted or numbers)]


def _named(known: list["Kind"], names: list[str]) -> list["Kind"]:
    by_name = {kind.name: kind for kind in known}
    if unknown := [name for name in names if name not in by_name]:
        near = "".join(f"Is it {each}? " for each in get_close_matches(unknown[0], by_name, 1))
        raise ValueError(f"There is no kind {unknown[0]!r}. {near}For all, run: svm-grader kinds")
    return [by_name[name] for name in names]


def _write(out: Path, files: dict[str, bytes], replace: bool) -> None:
    """A key that is written over may be that of an exam that was sat."""
    endings = {Path(name).suffix for name in files}
    there = [file for each in WRITTEN for file in out.glob(each) if file.suffix in endings]
    other = [f for f in there if files.get(f.relative_to(out).as_posix()) != f.read_bytes()]
    if other and not replace:
        raise ValueError(f"{other[0]} would be lost. Choose a new folder, or add --replace.")
    for name in sorted(files, key=lambda name: name != OWN_SEED):
        write_whole(out / name, files[name])
    for file in other:
        if file.relative_to(out).as_posix() not in files:
            file.unlink()

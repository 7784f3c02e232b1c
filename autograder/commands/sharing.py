"""When several people mark the writing: marks."""

from pathlib import Path

import click

from autograder.commands.shared import FILE, NEEDS_ATTENTION, ledger_command, say, students_of
from autograder.markers.merging import merge
from autograder.markers.register import Register
from autograder.markers.splitting import find_waiting, split
from autograder.marking.ledger import Ledger
from autograder.marking.tally import listed
from autograder.pages import write_pages


@ledger_command
@click.argument("files", nargs=-1, type=FILE)
@click.option(
    "--split", "markers", type=click.IntRange(1), metavar="N",
    help="Deal the answers that need a mark, and that no marker holds, into N spreadsheets.",
)  # fmt: skip
@click.option(
    "--reassign", type=int, multiple=True, metavar="SHEET",
    help="With --split: also deal out what is unmarked in the sheet of this number.",
)  # fmt: skip
@click.option("--import", "merging", is_flag=True, help="Take in the FILES, as .xlsx or CSV.")
@click.option("--correct", is_flag=True, help="With --import: let rows change their earlier marks.")
def marks(
    ledger: Ledger,
    files: tuple[Path, ...],
    markers: int | None,
    reassign: tuple[int, ...],
    merging: bool,
    correct: bool,
) -> None:
    """Share the marking of ASSIGNMENT's written answers, in spreadsheets that name nobody.

    With no option, it says what still needs a mark. An import takes in every filled row, or none
    if any is at fault. A split exits with 3 if some answer cannot go into a sheet.
    """
    if merging != bool(files) or (correct and not merging):
        raise click.UsageError("Name the markers' files after --import.")
    if merging and markers:
        raise click.UsageError("Use --import and --split one after the other.")
    if reassign and not markers:
        raise click.UsageError("--reassign needs --split.")
    students, register = students_of(ledger), Register(ledger)
    if merging:
        say(merge(register, dict.fromkeys(files), correct))
        write_pages(ledger, map(ledger.standing, students))
    waiting = find_waiting(register, reassign)
    if markers:
        say(split(register, waiting, markers) if waiting.free else ["There is nothing to split."])
    elif free := sum(map(len, waiting.free.values())):
        say([f"Unmarked, and in no sheet: {free}. Deal them out with --split N."])
    for number, count in sorted(waiting.held.items()):
        say([f"Still to come from {register.sheet_file(number).name}: {count}."])
    if markers and waiting.held:
        say(["To give a sheet's answers to others, add --reassign with its number."])
    if not (waiting.free or waiting.held or waiting.left_out):
        say(["No written answer needs a mark."])
    say(listed("Cannot go into a sheet", waiting.left_out))
    raise SystemExit(NEEDS_ATTENTION if markers and waiting.left_out else 0)

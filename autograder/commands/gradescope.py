"""To grade on Gradescope instead: gradescope."""

import click

from autograder.commands.shared import ledger_command, say
from autograder.gradescope.grading import Settings
from autograder.gradescope.packing import write_autograder
from autograder.gradescope.results import WHEN
from autograder.marking.ledger import Ledger
from course_lib._course.checking.calls import SECONDS


@ledger_command
@click.option(
    "--visibility", type=click.Choice(list(WHEN)), default="after_published", show_default=True,
    help="When students see their marks and advice. With visible, they can probe the hidden cases "
    "by submitting again and again.",
)  # fmt: skip
@click.option(
    "--time-limit", type=click.FloatRange(0.5, 300), default=SECONDS, show_default=True,
    metavar="SECONDS", help="Of CPU time, for each set of cases, as for grade.",
)  # fmt: skip
@click.option(
    "--timeout", type=click.IntRange(1, 40), default=10, show_default=True, metavar="MINUTES",
    help="The autograder's timeout, as you set it in Gradescope.",
)  # fmt: skip
def gradescope(ledger: Ledger, visibility: str, time_limit: float, timeout: int) -> None:
    """Write an autograder for ASSIGNMENT, to upload to a programming assignment on Gradescope.

    Run it again, and upload the new zip, after any change to the assignment.
    """
    target = ledger.course / "exports" / f"{ledger.name}-gradescope.zip"
    write_autograder(target, ledger.scheme, Settings(visibility, time_limit, timeout))
    questions = ledger.scheme.questions.values()
    points = sum(each.points for each in questions if not each.by_hand)
    by_hand = [f"{each.title} ({each.points:g} points)" for each in questions if each.by_hand]
    steps = [
        f"Wrote {target}. It holds the hidden cases, so keep it from students.",
        "In a programming assignment on Gradescope:",
        f"  Set the autograder's points to {points:g}, and its memory to 3 GB or more.",
        *(f"  Enable manual grading, with a question for: {each}." for each in by_hand),
        "  Upload the zip under Configure Autograder, with an Ubuntu base image.",
        f"  Try it with Test Autograder. A solved notebook should earn {points:g}.",
        "Gradescope keeps these marks, and the course's late policy does not apply to them.",
    ]
    say(steps)

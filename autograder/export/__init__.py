"""From the gradebook to the grade sheet of an LMS, or to a plain table."""

from pathlib import Path

from autograder.marking.ledger import Ledger
from autograder.marking.standing import Standing, shown
from autograder.sheets.sheet import write_table


def write_plain(
    file: Path, ledger: Ledger, standings: list[Standing], unmarked_as_zero: bool
) -> None:
    """With a class list, each student has a row, and `work` is their work's own ID."""
    scheme, owners = ledger.scheme, ledger.owners
    questions = [key.removesuffix("_test") for key in scheme.questions]
    titles = ["student", "name", "total", "out_of", *questions, "late_penalty", "handed_in"]
    rows = [[*titles, "status", "comments", *["work"] * bool(owners.people)]]
    for each in standings:
        earned = [None if each.attention else each.lines[key].earned for key in scheme.questions]
        status = "graded; writing not marked yet" if each.unmarked else "graded"
        status = f"needs attention: {each.attention}" if each.attention else status
        final = [each.total, each.penalty]
        total, penalty = [None, None] if each.withheld(unmarked_as_zero) else final
        numbers = [total, scheme.points, *earned, penalty]
        texts = ("" if number is None else shown(number) for number in numbers)
        cells = [*texts, each.handed_in, status, each.comments]
        if not owners.people:
            rows.append([each.student, each.name, *cells])
        elif each.student in owners.unknown:  # its ID could be someone else's class ID
            cells[-2] = f"{status}; matches nobody in the class list"
            rows.append(["", each.name, *cells, each.student])
        else:
            own = [p for p in owners.of[each.student] if owners.work[p][0] == each.student]
            rows += [[person.id, person.name, *cells, each.student] for person in own]
    for person in owners.missing():
        status = "no work found" if owners.unknown else "nothing handed in"
        blanks = [""] * (len(titles) - 4)
        rows.append([person.id, person.name, "", shown(scheme.points), *blanks, status, "", ""])
    write_table(file, rows)

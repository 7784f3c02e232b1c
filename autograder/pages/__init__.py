"""Feedback for each student and a report on the class. Each is one file, and needs no network."""

import re
from collections import Counter
from pathlib import Path
from statistics import mean, median

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from autograder.intake.download import TIMESTAMP
from autograder.marking.scheme import Scheme
from autograder.marking.standing import Standing, shown
from autograder.marking.tally import Tally
from autograder.pages.comments import rendered
from course_lib._course.files import write_whole

BINS = 10
SECRET = "submission_secret.txt"
FOR_THE_EXCHANGE = (TIMESTAMP, SECRET)
"""nbgrader release_feedback looks for these beside each page."""
FIRST_WORD = r"^(?!alpha|eta|gamma)(a|[a-z]{2,})(?=[ ,])"
"""Unless it is a symbol, such as w or gamma."""


def _prose(text: str) -> Markup:
    """A check's message as a sentence, with its `code` set as code."""
    sentence = re.sub(FIRST_WORD, lambda word: word[0].capitalize(), text)
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(sentence))))


def _duration(seconds: float) -> str:
    hours, minutes = divmod(-int(-seconds // 60), 60)
    parts = {"d": hours // 24, "h": hours % 24, "min": minutes}
    return " ".join(f"{number} {unit}" for unit, number in parts.items() if number)


_templates = Environment(
    loader=PackageLoader(__name__, "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {"shown": shown, "prose": _prose, "duration": _duration, "markdown": rendered}


def write_pages(course: Path, scheme: Scheme, standings: list[Standing]) -> Tally:
    """Bring the feedback and the report up to date. Work that plain nbgrader graded has neither."""
    tally = Tally(scheme)
    for standing in standings:
        tally.add(standing)
        if standing.result.work:
            write_feedback(course, scheme, standing)
    if any(each.result.work for each in standings):
        write_report(course, tally)
    return tally


def write_feedback(course: Path, scheme: Scheme, standing: Standing) -> None:
    name = scheme.released.name
    page = _render("feedback.html", scheme, standing=standing)
    source, target = (course / part / standing.student / name for part in ("submitted", "feedback"))
    write_whole(target / f"{name}.html", page)
    if all(
        (source / file).is_file() and not (source / file).is_symlink() for file in FOR_THE_EXCHANGE
    ):
        for file in FOR_THE_EXCHANGE:
            write_whole(target / file, (source / file).read_bytes())


def write_report(course: Path, tally: Tally) -> Path:
    totals, width = tally.totals, (tally.scheme.points or 1) / BINS
    counts = Counter(min(int(total / width + 1e-9), BINS - 1) for total in totals)
    page = _render(
        "report.html",
        tally.scheme,
        tally=tally,
        bins=[(n * width, (n + 1) * width, counts[n]) for n in range(BINS)],
        tallest=max(counts.values(), default=1),
        mean=mean(totals) if totals else None,
        median=median(totals) if totals else None,
    )
    write_whole(file := course / "reports" / f"{tally.scheme.released.name}.html", page)
    return file


def _render(template: str, scheme: Scheme, **values: object) -> str:
    heading = re.match(r"# (.+)", scheme.released.notebook.cells[0].source)
    title = heading[1] if heading else scheme.released.name
    return _templates.get_template(template).render(title=title, scheme=scheme, **values)

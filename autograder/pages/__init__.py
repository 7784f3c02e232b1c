"""Feedback for each student and a report on the class. Each is one file, and needs no network."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from statistics import mean, median

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from autograder.intake.download import TIMESTAMP
from autograder.marking.ledger import Ledger
from autograder.marking.standing import Standing, shown
from autograder.marking.tally import Tally
from autograder.pages.comments import rendered
from autograder.pages.similar import Similar, find_similar
from course_lib._course.files import write_whole
from course_lib._course.homework.assignment import answers_in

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
_templates.filters |= {"mean": mean, "median": median}


@dataclass
class Reported(Tally):
    """A tally, with what only a comparison of the whole class shows."""

    similar: Similar = field(default_factory=Similar)

    def remarks(self) -> Iterator[str]:
        yield from super().remarks()
        if students := sum(len(group.students) for group in self.similar.groups):
            yield (
                f"Similar work: {students} students. "
                "The class report shows it side by side, and no mark is changed."
            )


def write_pages(ledger: Ledger, standings: Iterable[Standing]) -> Reported:
    """Bring the feedback and the report up to date. Work that plain nbgrader graded has neither."""
    tally, ours = Reported(ledger.scheme), False
    answers, labels = {}, {}
    for standing in standings:
        tally.add(standing)
        if standing.result.tests:
            _write_feedback(ledger, standing)
            ours = True
        if standing.result.answers:
            answers[standing.student] = standing.result.answers
            labels[standing.student] = standing.label
    if ours:
        teams = {work: min(p.id for p in own) for work, own in ledger.owners.of.items() if own}
        counting = {w: cells for w, cells in answers.items() if not ledger.owners.set_aside(w)}
        tally.similar = find_similar(ledger.scheme.released, counting, teams)
        _write_report(ledger, tally, labels)
    return tally


def _write_feedback(ledger: Ledger, standing: Standing) -> None:
    target = ledger.folder(standing.student, "feedback")
    write_whole(target / f"{ledger.name}.html", _render("feedback.html", ledger, standing=standing))
    files = [ledger.folder(standing.student) / name for name in FOR_THE_EXCHANGE]
    if all(file.is_file() and not file.is_symlink() for file in files):
        for file in files:
            write_whole(target / file.name, file.read_bytes())


def _write_report(ledger: Ledger, tally: Reported, labels: dict[str, str]) -> None:
    width = (ledger.scheme.points or 1) / BINS
    counts = Counter(min(int(total / width + 1e-9), BINS - 1) for total in tally.totals)
    bins = [(n * width, (n + 1) * width, counts[n]) for n in range(BINS)]
    asked = {question.answer: question.title for question in ledger.scheme.questions.values()}
    titles = {key: asked.get(key, key) for key in answers_in(ledger.scheme.released.notebook)}
    page = _render("report.html", ledger, tally=tally, bins=bins, labels=labels, titles=titles)
    write_whole(ledger.course / "reports" / f"{ledger.name}.html", page)


def _render(template: str, ledger: Ledger, **values: object) -> str:
    heading = re.match(r"# (.+)", ledger.scheme.released.notebook.cells[0].source)
    title = heading[1] if heading else ledger.name
    return _templates.get_template(template).render(title=title, scheme=ledger.scheme, **values)

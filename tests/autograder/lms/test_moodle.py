"""Moodle's grading worksheet, in English and in a language that the grader does not know."""

import csv
from io import StringIO

import pytest

from tests.autograder.classroom import A1, FILE, FULL, LESS_HINGE, Classroom
from tests.autograder.sheets import fill, kept_open, marked

pytestmark = pytest.mark.slow

ENGLISH = {
    "titles": "Identifier|Full name|Email address|Status|Allow submissions from|Due date|"
    "Cut-off date|Group|Marker|Grade|Maximum Grade|Marking workflow state|Grade can be changed|"
    "Last modified (submission)|Online text|Last modified (grade)|Feedback comments",
    "participant": "Participant {}",
    "submitted": "Submitted for grading",
    "draft": "Draft (not submitted)",
    "extension": "Extension granted until: Monday, 18 January 2027, 11:59 PM",
    "early": "Friday, 15 January 2027, 9:00 AM",
    "late": "Saturday, 16 January 2027, 12:05 AM",
    "yes": "Yes",
    "no": "No",
    "maximum": "27.00",
}
GERMAN = {
    "titles": "ID|Vollständiger Name|E-Mail-Adresse|Stand|Abgabebeginn|Fälligkeitsdatum|"
    "Letzte Abgabemöglichkeit|Gruppe|Bewerter/in|Bewertung|Bestwertung|Bewertungsworkflow|"
    "Bewertung kann geändert werden|Zuletzt geändert (Abgabe)|Texteingabe online|"
    "Zuletzt geändert (Bewertung)|Feedback als Kommentar",
    "participant": "Teilnehmer/in{}",
    "submitted": "Zur Bewertung abgegeben",
    "draft": "Entwurf (nicht abgegeben)",
    "extension": "Verlängertes Abgabeende bis: Montag, 18. Januar 2027, 23:59",
    "early": "Freitag, 15. Januar 2027, 09:00",
    "late": "Samstag, 16. Januar 2027, 00:05",
    "yes": "Ja",
    "no": "Nein",
    "maximum": "27,00",
}
FIELDS = (
    *("id", "name", "email", "status", "opens", "due", "closes", "group", "marker", "grade"),
    *("maximum", "workflow", "changeable", "time", "text", "marked", "comments"),
)
ANN, BOB = {"id": 41, "name": "Ann O'Neil"}, {"id": 42, "name": "Bob Núñez"}
OVERRIDES = {"opens": "-", "closes": "-"}


@pytest.fixture(params=[ENGLISH, GERMAN], ids=["English", "German"])
def words(request):
    return request.param


@pytest.fixture(scope="module")
def graded(course, tmp_path_factory):
    """Ann has 23, and Bob 21."""
    room = Classroom(course, tmp_path_factory.mktemp("moodle"))
    return hand_in(room, "Ann ONeil_41", "Bob Núñez_42")


@pytest.fixture
def pair(graded, tmp_path):
    with kept_open(Classroom(graded.course, tmp_path)) as room:
        yield room


def hand_in(room, first, second):
    files = {f"{who}_assignsubmission_file/{FILE}": b"{}" for who in (first, second)}
    totals = {first.split("_")[1]: FULL, second.split("_")[1]: LESS_HINGE}
    return marked(room, room.download(files), totals)


def worksheet(words, *rows):
    """With the optional columns that the first row has."""
    usual = {"status": words["submitted"], "maximum": words["maximum"], "time": words["early"]}
    usual |= {"changeable": words["yes"], "marked": "-", "email": "", "grade": "", "comments": ""}
    titles = dict(zip(FIELDS, words["titles"].split("|"), strict=True))
    fields = [field for field in FIELDS if field in usual | rows[0]]
    writer = csv.DictWriter(text := StringIO(), fields, extrasaction="ignore")
    writer.writerow(titles)
    writer.writerows(usual | row | {"id": words["participant"].format(row["id"])} for row in rows)
    return text.getvalue()


def times(room, text):
    (sheet := room.folder / "worksheet.csv").write_bytes(text.encode())
    return room.run("times", sheet)


@pytest.mark.parametrize(
    "optional",
    [{}, {"text": "7"}, {"marker": "Dr Who", "workflow": "x"}, OVERRIDES | {"due": "-"}],
    ids=["fewest", "online text", "workflow", "overrides"],
)
def test_only_the_grades_change_whichever_columns_there_are(pair, words, optional):
    optional = optional | {"status": words["submitted"] + " - x" * ("workflow" in optional)}
    before = worksheet(words, ANN | optional, BOB | optional)
    after = worksheet(words, ANN | optional | {"grade": 23}, BOB | optional | {"grade": 21})
    assert fill(pair, before, status=0)[1] == after


def test_a_worksheet_cut_down_by_hand_still_has_its_maximum(pair):
    sheet = "ID;Name;Bewertung;Bestwertung\nTeilnehmer/in41;Ann O'Neil;{};54,00\n"
    assert "--column TITLE" in fill(pair, sheet.format(""), status=1)[0]
    assert "out of 54" in fill(pair, sheet.format(""), "--column", "Bewertung", status=1)[0]
    assert fill(pair, sheet.format(""), "--column", "Bewertung", "--scale")[1] == sheet.format(46)


def test_a_locked_row_is_left_out(pair, words):
    locked = BOB | {"changeable": words["no"]}
    said, filled = fill(pair, worksheet(words, ANN, locked))
    assert filled == worksheet(words, ANN | {"grade": 23}, locked)
    assert "42 (Bob Núñez): Row 3: The grade is locked" in said


def test_a_scale_is_refused(pair, words):
    scale = {"maximum": "Fail\nPass"}
    said, filled = fill(pair, worksheet(words, ANN | scale, BOB | scale), status=1)
    assert filled is None
    assert "on a scale (Fail, Pass)" in said


def test_a_mark_above_the_maximum_is_left_out(pair, words):
    words = words | {"maximum": "22.000"}
    assert "out of 22, and" in fill(pair, worksheet(words, ANN, BOB), status=1)[0]
    said, filled = fill(pair, worksheet(words, ANN, BOB), "--no-scale")
    assert filled == worksheet(words, ANN, BOB | {"grade": 21})
    assert "would skip 23, which is above its maximum of 22" in said


def test_a_groups_mark_reaches_its_members_and_not_whoever_has_its_number(room, words):
    hand_in(room, "Team Red_5", "Blue_6")
    groups = {5: "Blue", 6: "Blue", 7: "Team_Red", 8: "Team_Red", 9: "Green"}
    rows = [{"id": n, "name": f"Student {n}", "group": group} for n, group in groups.items()]
    marked = [row | {"grade": mark} for row, mark in zip(rows, [21, 21, 23, 23, ""], strict=True)]
    assert fill(room, worksheet(words, *rows), status=0)[1] == worksheet(words, *marked)
    sheet = worksheet(words, *({"id": row["id"], "name": row["name"]} for row in rows))
    said, filled = fill(room, sheet, "--match", words["titles"].split("|")[0])
    assert filled == sheet
    assert "5 (Team Red): Row 2 has this number under another name" in said


def test_blind_marking_and_an_older_moodles_groups_go_by_number(room):
    hand_in(room, "Participant_41", "Red-Bob Núñez_42")
    ann, bob = ANN | {"group": "Blue"}, BOB | {"group": "Red"}
    filled = fill(room, worksheet(ENGLISH, ann, bob), status=0)[1]
    assert filled == worksheet(ENGLISH, ann | {"grade": 23}, bob | {"grade": 21})


def test_a_bare_number_is_not_taken_for_a_participants(pair):
    said, filled = fill(pair, "ID,Name,a1\n41,Zoe,\n42,Yan,\n", status=1)
    assert filled is None
    assert "no cells like 'Participant 12'" in said


def test_work_waits_for_its_time_while_there_is_a_penalty(pair, words):
    pair.run("due", "2027-01-15", "--timezone", "Europe/Paris")
    assert pair.totals() == {"41": FULL, "42": LESS_HINGE}
    pair.run("due", "--penalty", 50)
    assert "41 (Ann ONeil): It has no time of submission." in pair.run("export", status=3)
    times(pair, worksheet(words, ANN | {"time": words["late"]}, BOB))
    assert pair.totals() == {"41": FULL / 2, "42": LESS_HINGE}


def test_an_old_worksheet_does_not_date_a_resubmission(pair):
    pair.run("due", "2027-01-15", "--timezone", "Europe/Paris", "--penalty", 50)
    times(pair, old := worksheet(ENGLISH, ANN, BOB))
    again = {f"Bob Núñez_42_assignsubmission_file/{FILE}": b"again"}
    marked(pair, pair.download(again), {"42": FULL})
    assert "42: This is the time of earlier work" in times(pair, old)
    assert pair.totals() == {"41": FULL, "42": None}
    times(pair, worksheet(ENGLISH, ANN, BOB | {"time": ENGLISH["late"]}))
    assert pair.totals() == {"41": FULL, "42": FULL / 2}
    assert "give the ID: 42" in pair.run("extend", "bob núñez", "2027-01-18", status=1)


def test_a_draft_waits_until_it_is_accepted_or_submitted(pair, words):
    draft = ANN | {"status": words["draft"]}
    said, filled = fill(pair, sheet := worksheet(words, draft, BOB))
    assert filled == worksheet(words, draft, BOB | {"grade": 21})
    assert f"{words['draft']!r}. If it counts all the same, run: svm-grader accept {A1} 41" in said
    fill(pair, worksheet(words, ANN, BOB), status=0)
    fill(pair, sheet)
    assert pair.totals()["41"] is None
    assert "No work has come in" in pair.run("accept", "40", status=1)
    pair.run("accept", "41")
    filled = fill(pair, sheet, status=0)[1]
    assert filled == worksheet(words, draft | {"grade": 23}, BOB | {"grade": 21})


@pytest.mark.parametrize("override", [False, True])
def test_an_extension_in_moodle_waits_for_the_same_here(pair, words, override):
    pair.run("due", "2027-01-15", "--timezone", "Europe/Paris", "--penalty", 50)
    usual = {"time": words["late"]} | (OVERRIDES | {"due": words["early"]} if override else {})
    status = f"{words['submitted']} - {words['extension']}"
    own = {"due": words["late"]} if override else {"status": status}
    times(pair, worksheet(words, ANN | usual | own, BOB | usual, usual | {"id": 43, "name": "C"}))
    assert pair.totals() == {"41": None, "42": LESS_HINGE / 2}
    assert f"svm-grader extend {A1} 41 DATE" in pair.rows()["41"]["status"]
    pair.run("extend", "41", "2027-01-18")
    assert pair.totals()["41"] == FULL


def test_an_override_counts_though_most_of_the_class_has_it(pair, words):
    pair.run("due", "2027-01-15", "--timezone", "Europe/Paris", "--penalty", 50)
    own = OVERRIDES | {"time": words["late"], "due": words["late"]}
    other = own | {"id": 43, "name": "C", "due": words["early"]}
    times(pair, worksheet(words, ANN | own, BOB | own, other))
    assert pair.totals() == {"41": None, "42": None}


def test_an_override_may_remove_the_due_date_and_a_cut_off_is_none(pair, words):
    pair.run("due", "2027-01-15", "--timezone", "Europe/Paris", "--penalty", 50)
    usual = {"opens": "", "due": words["early"], "closes": words["late"], "time": words["late"]}
    times(pair, worksheet(words, ANN | usual | {"due": ""}, BOB | usual))
    assert pair.totals() == {"41": None, "42": LESS_HINGE / 2}


def test_of_two_statuses_in_another_language_neither_is_taken_for_submitted(pair):
    sheet = worksheet(GERMAN, ANN | {"status": "Erneut geöffnet"}, BOB)
    assert fill(pair, sheet)[1] == sheet
    pair.run("accept", GERMAN["submitted"])
    assert pair.totals() == {"41": None, "42": LESS_HINGE}


def test_a_worksheet_that_excel_saved_in_a_code_page_keeps_its_accented_students(pair):
    filled = fill(pair, worksheet(ENGLISH, ANN, BOB), encoding="cp1252", status=0)[1]
    assert filled == worksheet(ENGLISH, ANN | {"grade": 23}, BOB | {"grade": 21})

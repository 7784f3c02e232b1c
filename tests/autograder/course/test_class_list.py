"""The class list, from rosters as each LMS writes them."""

import pytest

from autograder.course.enrolling import enroll, people_in, set_groups
from autograder.course.people import read_class, write_class
from autograder.intake.download import write_origin
from autograder.lms.base import Origin
from autograder.marking.owners import Owners
from autograder.sheets.sheet import CsvSheet

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,a1 (9)\n    Points Possible,,,,,27\n"
    '"Lee, Ann",11,007,alee,A,\n"Núñez, Bob",12,11,bob,A,\n"Student, Test",99,,f00,A,\n'
)
MOODLE = "First name,Last name,Email address,Groups\nAnn,Lee,ann@u.edu,P\nBob,Núñez,bob@u.edu,P\n"
TWINS = MOODLE + "Ann,Lee,lee@u.edu,\n"


def take(course, text, groups=(), **options):
    sheet, people = CsvSheet("roster.csv", text.encode()), read_class(course)
    whose = enroll(people, sheet, people_in(sheet, **options))
    if groups:
        set_groups(sheet, whose, groups, None)
    write_class(course, list(dict.fromkeys([*people.people, *whose.values()])))
    return {person.id: person.name for person in read_class(course).people}


def owners(course, work, assignment="a1_x"):
    for student, origin in work.items():
        (folder := course / "submitted" / student / assignment).mkdir(parents=True, exist_ok=True)
        write_origin(folder, origin)
    return Owners(course, assignment, read_class(course))


def ids(found):
    return {student: [person.id for person in own] for student, own in found.of.items()}


def add_alias(course, student, alias):
    people = read_class(course)
    people.called(student)[0].add_alias("other", alias)
    write_class(course, people.people)


@pytest.mark.parametrize(
    ("roster", "expected"),
    [
        (CANVAS, {"007": "Lee, Ann", "11": "Núñez, Bob"}),
        (MOODLE, {"ann@u.edu": "Ann Lee", "bob@u.edu": "Bob Núñez"}),
        ("firstname,lastname,idnumber,email\nAnn,Lee,5,a@u.edu\n", {"5": "Ann Lee"}),
        ("Identifier,Full name,Email address\nParticipant 4,Ann Lee,a@u\n", {"a@u": "Ann Lee"}),
        ("Last Name,First Name,Username,Last Access\nLee,Ann,alee,\n", {"alee": "Ann Lee"}),
        ("OrgDefinedId,Username,Last Name,First Name\n#05,#al,Lee,Ann\n", {"05": "Ann Lee"}),
        ("Spring;\n;\nNAME;id\nAnn Lee;'007\n;\n=Bob;8\n", {"007": "Ann Lee", "8": "=Bob"}),
    ],
)
def test_a_roster_gives_the_same_class_however_often_it_is_imported(tmp_path, roster, expected):
    assert take(tmp_path, roster) == expected
    first = (tmp_path / "class.csv").read_bytes()
    assert b",=" not in first
    take(tmp_path, roster)
    assert (tmp_path / "class.csv").read_bytes() == first


def test_a_roster_in_another_language_needs_only_its_names_pointed_out(tmp_path):
    roster = "Vorname,Nachname,E-Mail-Adresse\nAnn,Lee,a@u.de\n"
    assert take(tmp_path, roster, names=["vorname", "nachname"]) == {"a@u.de": "Ann Lee"}


def test_later_rosters_add_and_update_and_keep_the_instructors_edits(tmp_path):
    (tmp_path / "class.csv").write_text("ID;Name;Note\n7;Ann Lee;front row\nzed;Zed;\n")
    take(tmp_path, CANVAS)
    take(tmp_path, MOODLE)
    later = CANVAS.replace("Lee, Ann", "Roe, Ann") + '"Cat, Cy",13,9,cy,A,\n'
    assert take(tmp_path, later) == {
        "7": "Roe, Ann",
        "zed": "Zed",
        "11": "Núñez, Bob",
        "9": "Cat, Cy",
    }
    (ann,) = read_class(tmp_path).called("Ann Lee")
    assert (ann.email, ann.cells["Note"], ann.cells["canvas"]) == ("ann@u.edu", "front row", "11")


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        (MOODLE, MOODLE.replace("ann@", "new@"), "put new@u.edu under 'other'"),
        (CANVAS, TWINS, "or another of that name"),
        ("ID,Name\n1,Ann\n2,Bob\n", "ID,Name\n1,Bob\n2,Ann\n", "has an ID of 1"),
        (MOODLE, "Name,Email\nCy,c@u\nDi,c@u\n", "one ID or email"),
        (MOODLE, "Name,Room\nCy,1\nCy,2\n", "shares its name"),
        (MOODLE, MOODLE.replace(",P\n", ',"Lab, P"\n'), "several groups"),
    ],
)
def test_a_roster_that_leaves_someone_in_doubt_changes_nothing(tmp_path, first, second, cause):
    take(tmp_path, first)
    before = (tmp_path / "class.csv").read_bytes()
    with pytest.raises(ValueError, match=cause):
        take(tmp_path, second, groups=["a1"])
    assert (tmp_path / "class.csv").read_bytes() == before


def test_moodles_numbers_hold_for_one_assignment_and_so_do_groups(tmp_path):
    take(tmp_path, MOODLE, groups=["a2_y"])
    first = owners(tmp_path, {"41": Origin("Moodle", "Ann Lee")})
    assert (ids(first), [p.id for p in first.missing()]) == ({"41": ["ann@u.edu"]}, ["bob@u.edu"])
    for name in "Bob Núñez", "P":
        second = owners(tmp_path, {"41": Origin("Moodle", name)}, "a2_y")
        assert sorted(ids(second)["41"]) == ["ann@u.edu", "bob@u.edu"]
    copies = {"41": Origin("Moodle", "P-Bob Núñez"), "42": Origin("Moodle", "P-Ann Lee")}
    assert ids(owners(tmp_path, copies, "a2_y")) == {"41": ["bob@u.edu"], "42": ["ann@u.edu"]}


def test_namesakes_are_told_apart_by_the_worksheet_or_by_the_instructor(tmp_path):
    take(tmp_path, TWINS)
    work = {"1": Origin("Moodle", "Ann Lee"), "2": Origin("Moodle", "Ann Lee")}
    assert "put a1/2 under 'other'" in owners(tmp_path, work).unknown["2"]
    work["1"].people = [["Ann Lee", "LEE@u.edu"]]
    add_alias(tmp_path, "ann@u.edu", "a1/2")
    assert ids(owners(tmp_path, work)) == {"1": ["lee@u.edu"], "2": ["ann@u.edu"]}


def test_when_both_partners_hand_in_the_instructor_says_which_counts(tmp_path):
    take(tmp_path, MOODLE, groups=["a1_x"])
    work = {"1": Origin("Moodle", "Ann Lee"), "2": Origin("Moodle", "Bob Núñez")}
    assert "has 2 submissions: 1 and 2" in owners(tmp_path, work).rivalry("2")
    add_alias(tmp_path, "bob@u.edu", "a1/2")
    assert ids(owners(tmp_path, work)) == {"1": [], "2": ["bob@u.edu", "ann@u.edu"]}


def test_canvass_number_is_not_taken_for_anothers_student_number(tmp_path):
    take(tmp_path, CANVAS)
    work = {"11": Origin("Canvas", "leeann"), "99": Origin("Canvas", "studenttest")}
    found = owners(tmp_path, work | {"12": Origin("Canvas", "team_1")})
    assert ids(found) == {"11": ["007"], "99": []}
    assert "may be a group's" in found.unknown["12"]


def test_brightspaces_work_is_found_by_name_or_by_its_sheet(tmp_path):
    take(tmp_path, "OrgDefinedId,Last Name,First Name\n#1,Lee,Ann\n#2,Roe,Bob\n")
    work = {"2": Origin("Brightspace", "Ann Lee")}
    work["1"] = Origin("Brightspace", "2 Roe Bob", people=[["2"]])
    assert ids(owners(tmp_path, work)) == {"2": ["1"], "1": ["2"]}

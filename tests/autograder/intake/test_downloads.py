"""Each LMS's download, and archives that mean harm."""

import stat
import tarfile
import zipfile
from io import BytesIO

import pytest

from autograder.intake.archives import MAX_BYTES, MAX_FILES, MAX_NESTING, Refused
from autograder.intake.choice import find_work
from autograder.intake.download import read_origin
from tests.autograder.classroom import A1, FILE, FULL, LESS_HINGE, SUMMED, needs_sandbox, zipped
from tests.autograder.sheets import take
from tests.autograder.students import version

FIRST, SECOND = "attempt_2027-01-14-08-00-00", "attempt_2027-01-15-09-30-00"


def received(room, files, **options):
    take(room, room.download(files), **options)
    return {
        folder.parent.name: sorted(
            file.relative_to(folder).as_posix() for file in folder.rglob("[!.]*.*")
        )
        for folder in room.course.glob(f"submitted/*/{A1}")
    }


@pytest.mark.parametrize("wrapper", ["", "Downloads/submissions/"])
@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (
            ["doejane_12_900_hw_1_2.ipynb", "doejane_12_901_my.py", "o_neil_LATE_7_902_a.ipynb"],
            {"12": ["hw_1_2.ipynb", "my.py"], "7": ["a.ipynb"]},
        ),
        (
            [
                "Núñez, José [B]_12_assignsubmission_file_/a.ipynb",
                "Li_Na_7_assignsubmission_file/data/a.ipynb",
            ],
            {"12": ["a.ipynb"], "7": ["data/a.ipynb"]},
        ),
        (
            ["Ann B_12_assignsubmission_file_a.ipynb", "Bob_7_assignsubmission_file_b.ipynb"],
            {"12": ["a.ipynb"], "7": ["b.ipynb"]},
        ),
        (
            [
                f"HW_1_ann_{FIRST}_old.ipynb",
                f"HW_1_ann_{SECOND}_new.ipynb",
                f"HW_1_ann_{SECOND}.txt",
                f"HW_1_b_ob_{FIRST}_a.ipynb",
            ],
            {"ann": ["Blackboard receipt.txt", "new.ipynb"], "b_ob": ["a.ipynb"]},
        ),
        (
            [f"ann/{A1}/a.ipynb", "ann/a2_linear_svm.ipynb", "007/deep/b.ipynb", "0 7/c.ipynb"],
            {
                "ann": ["a.ipynb", "a2_linear_svm.ipynb"],
                "007": ["deep/b.ipynb"],
                "0 7": ["c.ipynb"],
            },
        ),
    ],
    ids=["Canvas", "Moodle", "flat Moodle", "Blackboard", "folders"],
)
def test_files_go_to_their_students(room, names, expected, wrapper):
    clutter = {"__MACOSX/._a.ipynb": b"", ".DS_Store": b""}
    assert received(room, {wrapper + name: b"{}" for name in names} | clutter) == expected


def tarred(files, mode="w:gz"):
    with tarfile.open(fileobj=(packed := BytesIO()), mode=mode) as archive:
        for name, content in files.items():
            (entry := tarfile.TarInfo(name)).size = len(bytes(content))
            archive.addfile(entry, BytesIO(bytes(content)))
    return packed.getvalue()


def receipt(name, user):
    return f"Name: {name} ({user})\r\nAssignment: HW\r\nCurrent Grade: Needs Grading\r\n".encode()


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["ann_2027_01_15.ipynb", "bob_2027_01_15.ipynb"], ["ann_2027_01_15", "bob_2027_01_15"]),
        (
            [f"HW1_jane_doe_{FIRST}_a.ipynb", f"HW1_john_doe_{SECOND}_a.ipynb"],
            ["jane_doe", "john_doe"],
        ),
        ([f"HW_ann_{FIRST}_a.ipynb", f"HW_ann_lee_{FIRST}_a.ipynb"], ["ann", "ann_lee"]),
        (
            ["red_1_55_900_a.ipynb", "blue_1_56_901_a.ipynb", "red_2_57_902_a.ipynb"],
            ["55", "56", "57"],
        ),
        (["red_1_LATE_55_900_a.ipynb", "red_2_56_901_a.ipynb"], ["55", "56"]),
        (["team_01_55_900_1_a.ipynb", "team_02_56_901_a.ipynb"], ["55", "56"]),
        (["ann_55_900_2027_01_15.ipynb", "bob_56_901_a.ipynb"], ["55", "56"]),
        (["ann_55_900_hw_2027-01-15-09-30-00.ipynb"], ["55"]),
        (["ann_55_text.html", "bob_LATE_56_link.html", "notes.txt"], ["55", "56"]),
        (
            ["Default group_assignsubmission_file/a.ipynb", "Red_5_assignsubmission_file/a.ipynb"],
            ["5", "Default group"],
        ),
        (["Ann_5_assignsubmission_file/hw_1_2_a.ipynb"], ["5"]),
        (["ann/hw_1_2_a.ipynb", "bob/hw_1_2_a.ipynb"], ["ann", "bob"]),
        ([f"ann/{FILE}", "ann/scratch.ipynb"], ["ann"]),
    ],
)
def test_two_students_are_never_merged_and_one_is_never_split(room, names, students):
    assert sorted(received(room, dict.fromkeys(names, b"{}"))) == students


def test_a_later_download_of_one_student_goes_to_that_student(room):
    received(room, {"class/ann/a.ipynb": b"{}", "class/bob/a.ipynb": b"{}"})
    assert received(room, {"class/ann/b.ipynb": b"{}"}) == {"ann": ["b.ipynb"], "bob": ["a.ipynb"]}
    assert received(room, {"again/ann.ipynb": b"{}"}) == {"ann": ["ann.ipynb"], "bob": ["a.ipynb"]}
    versions = received(room, {"bob/v1/a.ipynb": b"{}", "bob/v2/a.ipynb": b"{}"})
    assert versions == {"ann": ["ann.ipynb"], "bob": ["v1/a.ipynb", "v2/a.ipynb"]}


def test_blackboards_receipt_says_where_the_username_begins(room):
    files = {}
    for user in "s_jane", "s_john":
        files[f"HW_1_{user}_{FIRST}.txt"] = receipt("J (Jo) Doe", user)
        files[f"HW_1_{user}_{FIRST}_a.ipynb"] = b"{}"
    assert sorted(received(room, files)) == ["s_jane", "s_john"]


def test_numbered_usernames_are_never_taken_for_canvass_ids(room):
    files = {f"hw_1_{user}_{FIRST}.txt": receipt("Doe", user) for user in ("700", "701")}
    with pytest.raises(ValueError, match="--lms"):
        received(room, files)
    assert sorted(received(room, files, lms="blackboard")) == ["700", "701"]


@pytest.mark.parametrize(
    ("names", "advice", "answer", "students"),
    [
        (
            ["ann_2027_11_15_a.ipynb", "bob_2027_11_15_a.ipynb"],
            "--lms folders",
            {"lms": "folders"},
            ["ann_2027_11_15_a", "bob_2027_11_15_a"],
        ),
        (["ann_55_900_a.ipynb", "bob.ipynb"], "bob.ipynb is not.*--lms", {"lms": "canvas"}, ["55"]),
        (
            [f"ann_55_900_hw_{FIRST}_a.ipynb", f"bob_56_901_hw_{FIRST}_a.ipynb"],
            "--lms",
            {"lms": "canvas"},
            ["55", "56"],
        ),
        (["ann/hw_1_2_a.ipynb"], "--lms", {"lms": "folders"}, ["ann"]),
        (["class/ann/a.ipynb", "class/bob/a.pdf"], "or two", {"lms": "folders"}, ["ann", "bob"]),
        (["class/ann.ipynb", "class/bob.ipynb"], "or two", {"lms": "folders"}, ["ann", "bob"]),
        ([f"ann/Desktop/{FILE}"], "ann may be one student's", {"lms": "folders"}, ["ann"]),
        (
            [f"HW_2027_001_{FIRST}_a.ipynb", f"HW_2027_002_{FIRST}_a.ipynb"],
            "--title",
            {"title": "HW"},
            ["2027_001", "2027_002"],
        ),
        ([f"HW_j_lee_{FIRST}_a.ipynb"], "'HW' or 'HW_j'.*--title", {"title": "HW"}, ["j_lee"]),
        (
            [f"Lab_A_ann_{FIRST}_a.ipynb", f"Lab_A_bob_{FIRST}_a.ipynb"],
            "--title",
            {"title": "Lab_A"},
            ["ann", "bob"],
        ),
        (
            [f"hw_1_700_{FIRST}_a.ipynb", f"hw_1_701_{FIRST}_a.ipynb"],
            "--lms",
            {"lms": "blackboard"},
            ["700", "701"],
        ),
        (
            ["team_1_55_900_a.ipynb", "team_2_56_901_a.ipynb"],
            "--groups",
            {"groups": True},
            ["55", "56"],
        ),
        (
            ["ann_55_900_7001_a.ipynb", "bob_56_901_7002_a.ipynb"],
            "--no-groups",
            {"groups": False},
            ["55", "56"],
        ),
    ],
)
def test_a_download_in_doubt_waits_for_an_option(room, names, advice, answer, students):
    files = dict.fromkeys(names, b"{}")
    with pytest.raises(ValueError, match=advice):
        received(room, files)
    assert not list(room.course.glob("submitted/*"))
    assert sorted(received(room, files, **answer)) == students


@pytest.mark.parametrize("wrapper", ["", "export/"])
@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["anon_Xk3d9_900_a.ipynb", "LATE_anon_12345_901_a.ipynb"], "anonymous grading"),
        (
            [
                "101-77 - Ann Lee - Jan 15, 2027 930 AM/a.ipynb",
                "101-78 - Ann Lee - Jan 17, 2027 930 AM/a.ipynb",
            ],
            "several assignments",
        ),
        (["index.html", "101-77 - Ann Lee - 01-02-2027 930 AM - a.ipynb"], "is in doubt"),
        (["index.html", "101-77 - Ann Lee - yesterday/a.ipynb"], "has no time"),
        (
            ["submission_metadata.yml", "submission_11/a.ipynb", "submission_12/a.ipynb"],
            "Gradescope",
        ),
        (
            ["Ann_5_assignsubmission_file/a.ipynb", "Red_5_assignsubmission_file/a.ipynb"],
            "both have the number 5",
        ),
        (["class/ann.ipynb", "class/bob.ipynb"], "may be one student's or two"),
    ],
)
def test_a_download_that_cannot_be_read_is_refused_with_the_cause(room, names, cause, wrapper):
    with pytest.raises(ValueError, match=cause):
        received(room, {wrapper + name: b"{}" for name in names})
    assert not list(room.course.glob("submitted/*"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_in_a_zip_without_the_flag_for_utf8_keep_their_accents(room, encoding):
    name = "José/été.ipynb".encode(encoding)
    download = room.download({(stand_in := "x" * (len(name) - 8) + "/y.ipynb"): b"{}"})
    download.write_bytes(download.read_bytes().replace(stand_in.encode(), name))
    take(room, download)
    assert (room.course / "submitted/José" / A1 / "été.ipynb").exists()


def test_files_that_canvas_renamed_get_their_names_back(room):
    names = ["a-1.ipynb", "data-2.csv", "one-1.py", "one-2.py", "work-1.tar.gz"]
    found = received(room, {f"ann_1_{900 + n}_{name}": b"" for n, name in enumerate(names)})
    assert found["1"] == [
        "a.ipynb",
        "data-2.csv",
        "data.csv",
        "one-1.py",
        "one-2.py",
        "work.tar.gz",
    ]


@pytest.mark.slow
@needs_sandbox
def test_a_resubmission_to_canvas_is_graded(room):
    helper = "def mean_hinge(s, y):\n    return (1 - y * s).clip(0).mean()"
    answer = "import helpers\ndef hinge_loss(scores, y):\n    return helpers.mean_hinge(scores, y)"
    files = {
        f"ann_1_900_{A1}-1.ipynb": (work := room.work(hinge_loss=answer)),
        "ann_1_901_helpers-1.py": helper.encode(),
        "bob_2_902_work.tar-1.gz": tarred({FILE: work, "helpers.py": helper.encode()}),
    }
    room.run("grade", room.download(files), "--lms", "canvas")
    assert room.totals() == {"1": FULL, "2": FULL}


@pytest.mark.parametrize(
    ("first", "again"),
    [
        ({"ann_LATE_1_900_a.pdf": b"1"}, {"leeann_1_900_a.pdf": b"1"}),
        (
            {f"HW_1_{FIRST}_a.pdf": b"1", f"HW_1_{FIRST}.txt": receipt("Ann", "1")},
            {f"HW_1_{FIRST}_a.pdf": b"1", f"HW_1_{FIRST}.txt": receipt("Ann", "1") + b"Grade: 9"},
        ),
    ],
    ids=["another name and due date", "another receipt"],
)
def test_a_mended_file_stays_while_the_students_own_files_do(room, first, again):
    received(room, first)
    (room.course / "submitted/1" / A1 / FILE).write_text("mended")
    assert FILE in received(room, again)["1"]
    assert not read_origin(room.course / "submitted/1" / A1).late


def test_students_whose_names_differ_in_case_alone_stay_apart(room):
    found = received(room, {"Ann/a.ipynb": b"1", "ann/b.ipynb": b"2"})
    assert len({student.casefold() for student in found}) == 2
    assert sorted(found.values()) == [["a.ipynb"], ["b.ipynb"]]


def test_an_older_download_does_not_replace_newer_work(room):
    received(room, {"ann_1_901_new.ipynb": b"{}"})
    assert received(room, {"ann_1_900_old.ipynb": b"{}"}) == {"1": ["new.ipynb"]}


def test_a_student_cannot_upload_their_own_time_of_submission(room):
    found = received(room, {"ann_1_900_timestamp.txt": b"2020-01-01"})
    assert "timestamp.txt" not in found["1"]


@pytest.mark.parametrize("name", ["work.tar", "work.zip"])
def test_a_damaged_file_in_an_archive_is_named(room, name):
    files = {FILE: room.work()}
    broken = {"work.tar": tarred(files, "w")[:2000], "work.zip": bytearray(zipped(files))}
    broken["work.zip"][200:300] = bytes(100)
    with pytest.raises(Refused, match=f"{name}/{FILE} is damaged"):
        find_work(
            room.hand_in("ann", {name: broken[name]}), version(room.course, "release", A1), []
        )


def test_an_archive_cannot_write_outside_its_folder(room):
    (outside := room.folder / "outside").mkdir()
    names = ["ann/../../../outside/a.py", f"{outside}/b.py", "ann\\..\\..\\..\\outside\\c.py"]
    download = room.download(dict.fromkeys([*names, "ann/door/d.py", "bob/a.ipynb"], b"x"))
    with zipfile.ZipFile(download, "a") as archive:
        link = zipfile.ZipInfo("ann/door")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        archive.writestr(link, str(outside))
    before = set(room.folder.rglob("*"))
    take(room, download)
    made = set(room.folder.rglob("*")) - before
    assert {path.relative_to(room.course).parts[0] for path in made} == {"submitted", "replaced"}
    assert not any(path.is_symlink() for path in made)


@pytest.mark.slow
@needs_sandbox
def test_a_link_to_the_master_is_not_followed(room):
    master = room.course / "source" / A1 / FILE
    (room.hand_in("ann", {"notes.txt": b""}) / FILE).symlink_to(master)
    with tarfile.open(fileobj=(packed := BytesIO()), mode="w") as archive:
        link = tarfile.TarInfo(FILE)
        link.type, link.linkname = tarfile.SYMTYPE, str(master)
        archive.addfile(link)
    room.hand_in("bob", {"work.tar": packed.getvalue()})
    room.run("grade", status=3)
    assert room.totals() == {"ann": None, "bob": None}


@pytest.mark.slow
@needs_sandbox
def test_archives_past_the_limits_need_attention_and_the_rest_is_graded(room):
    def nested(depth):
        return zipped({"inner.zip": nested(depth - 1)} if depth > 1 else {FILE: room.work()})

    with zipfile.ZipFile(huge := BytesIO(), "w") as archive:
        archive.writestr(FILE, b"")
        archive.filelist[0].file_size = MAX_BYTES + 1
    uploads = {
        "deep": nested(MAX_NESTING + 1),
        "fine": nested(MAX_NESTING),
        "huge": huge.getvalue(),
        "many": zipped({f"{n}.txt": b"" for n in range(MAX_FILES + 1)}),
    }
    room.run("grade", room.download({f"{k}/w.zip": v for k, v in uploads.items()}), status=3)
    rows = room.rows()
    assert rows["fine"]["total"] == str(FULL)
    assert "nested more than 3 deep" in rows["deep"]["status"]
    assert "more than 500 MB" in rows["huge"]["status"]
    assert "more than 2,000 files" in rows["many"]["status"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"a/b.ipynb": b"{}"})[:-30], "not a whole zip"),
        (zipped({"a.txt": b""}), "no student"),
    ],
    ids=["cut short", "no work"],
)
def test_a_download_that_is_no_class_is_refused(room, content, cause):
    (download := room.folder / "download.zip").write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        take(room, download)
    assert not list(room.course.glob("submitted/*"))


@pytest.mark.slow
@needs_sandbox
def test_names_and_outputs_stay_text(room):
    markup = "<img src=x onerror=alert(1)>"
    raising = f"def hinge_loss(scores, y):\n    raise ValueError({markup!r})"
    files = {
        f"{markup}_1_assignsubmission_file/{markup}.ipynb": room.work(hinge_loss=raising),
        f"=SUM(1,2)_2_assignsubmission_file/{FILE}": room.work(hinge_loss=SUMMED),
        f"{markup}\x1b[2J_3_assignsubmission_file/{markup}.pdf": b"%PDF",
    }
    assert "\x1b" not in room.run("grade", room.download(files), status=3)
    assert read_origin(room.course / "submitted/1" / A1).name == markup
    for page in room.feedback("1"), (room.course / "reports" / f"{A1}.html").read_text("utf-8"):
        assert "<img" not in page
        assert "&lt;img src=x" in page
    assert (room.rows()["2"]["name"], room.totals()["2"]) == ("'=SUM(1,2)", LESS_HINGE)

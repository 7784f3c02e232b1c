from concurrent.futures import ThreadPoolExecutor

import pytest

from course_lib._course.files import Damaged, read_stored, write_stored, write_whole


def fields(marks):
    return marks


def test_what_is_stored_comes_back_and_a_missing_file_is_none(tmp_path):
    file = tmp_path / "new/marks.json"
    assert read_stored(file, fields) is None
    write_stored(file, {"marks": {"Zoë": 1.5}})
    assert read_stored(file, fields) == {"Zoë": 1.5}
    assert file.read_text().startswith('{\n "format": 1,')


@pytest.mark.parametrize(
    "content",
    [b"", b"{", b"[]", b"7", b"\xff", b"[" * 10**5, b'{"marks": 1}', b'{"format": 1, "other": 1}'],
    ids=lambda content: repr(content[:30]),
)
def test_a_damaged_file_is_named(content, tmp_path):
    (file := tmp_path / "marks.json").write_bytes(content)
    with pytest.raises(Damaged, match=r"marks\.json is damaged"):
        read_stored(file, fields)


def test_a_file_from_a_later_version_does_not_count_as_damaged(tmp_path):
    (file := tmp_path / "marks.json").write_text('{"format": 2, "other": 1}')
    with pytest.raises(ValueError, match="Upgrade the course") as raised:
        read_stored(file, fields)
    assert not isinstance(raised.value, Damaged)


def test_writers_at_the_same_time_leave_one_whole_file(tmp_path):
    file, contents = tmp_path / "file", [bytes([n]) * 100_000 for n in range(40)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda content: write_whole(file, content), contents))
    assert file.read_bytes() in contents
    assert list(tmp_path.iterdir()) == [file]

"""The questions' variants, as `python start.py build practice` recorded them."""

from pathlib import Path
from typing import Any

from course_lib._course.contents import in_teaching_order
from course_lib._course.files import read_stored

FOLDER = Path(__file__).with_name("variants")


def practiced_lectures() -> list[str]:
    return sorted((file.stem for file in FOLDER.glob("*.json")), key=in_teaching_order)


def recorded_kinds(*lectures: str) -> list[dict[str, Any]]:
    """Of these lectures, or of all."""
    files = (FOLDER / f"{lecture}.json" for lecture in lectures or practiced_lectures())
    return [kind for file in files for kind in read_stored(file, lambda kinds: kinds) or []]

"""Note the lectures as they are built, so that a course can tell them from edited ones."""

from autograder.course.lectures import VERSIONS, digest, installed
from course_lib._course.files import write_whole


def note_versions() -> None:
    """Earlier ones stay, since courses still hold them."""
    lines = {f"{name} {digest(file)}\n" for name, file in installed().items()}
    write_whole(VERSIONS, "".join(sorted({*lines, *VERSIONS.read_text("utf-8").splitlines(True)})))


if __name__ == "__main__":
    note_versions()

"""One student's share of a download."""

from dataclasses import dataclass, field

from course_lib._course.files import File

ARCHIVES = (".zip", ".tar", ".tgz", ".tar.gz")
NO_DUE_DATE = "none"


@dataclass
class Origin:
    """What the LMS says about one student's work. It is kept beside that work."""

    lms: str = ""
    name: str = ""
    late: bool = False
    local_time: str = ""
    """As Blackboard wrote it, in its own time zone."""
    upload: int = 0
    """Canvas's number for the file, which grows with time."""
    digest: str = ""
    problem: str = ""
    sample: bool = False
    """sample-class made it up."""
    draft: str = ""
    """The status in the LMS's sheet, unless that surely means finished work."""
    accepted: bool = False
    """The instructor has said that it counts, draft or not."""
    extension: str = ""
    """What the LMS's sheet says of one."""
    due: str = ""
    """The student's own due date, if that sheet has them."""


@dataclass
class Parcel:
    origin: Origin
    files: list[File] = field(default_factory=list)

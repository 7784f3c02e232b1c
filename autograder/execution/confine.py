"""The sandbox's entry: give up root, accept the limits, and only then start the runner."""

import json
import os
import sys
from pathlib import Path

from course_lib._course.notebook import runner

if __name__ == "__main__":
    user, limits = json.loads(sys.argv.pop())
    Path("/proc/self/oom_score_adj").write_text("1000")  # if memory runs out, spare the grader
    if user is not None:  # root is exempt from the limit on processes
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    runner.limit(**limits)
    runner.main()

"""The sandbox's entry: give up root, accept the limits, and only then start the runner."""

import ctypes
import errno
import json
import os
import sys
from pathlib import Path

from course_lib._course.notebook import runner

ALLOW, REFUSE = 0x7FFF0000, 0x00050000 | errno.EACCES
"""libseccomp's actions."""


def require_shut_out(paths: list[str]) -> None:
    for path in paths:
        if any(os.access(path, right) for right in (os.R_OK, os.W_OK, os.X_OK)):
            sys.exit(f"Students' code could not be kept out of {path}.")


def give_up_network() -> None:
    """For good, children included. It also keeps a setuid program from giving root back."""
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(ALLOW))
    calls = map(seccomp.seccomp_syscall_resolve_name, [b"socket", b"io_uring_setup"])
    failed = any(seccomp.seccomp_rule_add_array(rules, REFUSE, call, 0, None) for call in calls)
    if failed or seccomp.seccomp_load(rules):
        sys.exit("Students' code could not be kept off the network.")


if __name__ == "__main__":
    user, limits, closed = json.loads(sys.argv.pop())
    Path("/proc/self/oom_score_adj").write_text("1000")  # if memory runs out, spare the grader
    if user is not None:  # root is exempt from the limit on processes
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    if closed:  # there are no namespaces to hide these, or the network
        require_shut_out(closed)
        give_up_network()
    runner.limit(**limits)
    runner.main()

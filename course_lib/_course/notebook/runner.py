"""The process in which a notebook runs. It answers requests, one line of JSON each."""

import json
import os
import sys

MEMORY = 2 * 2**30


def limit(**limits: int) -> None:
    """Accept limits that cannot be raised again."""
    import resource

    for name, value in limits.items():
        kind = getattr(resource, f"RLIMIT_{name}")
        ceiling = resource.getrlimit(kind)[1]
        value = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
        resource.setrlimit(kind, (value, value))


def main() -> None:
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: PTH123, SIM115
    if sys.platform == "linux":
        limit(AS=MEMORY, CORE=0)
    from course_lib._course.notebook.shell import Notebook  # slow, and only this process needs it

    notebook, me = Notebook(), os.getpid()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in 0, 1, 2:  # a stray print or input() must not reach the conversation
        os.dup2(nowhere, stream)
    for line in requests:
        request = json.loads(line)
        reply = getattr(notebook, request.pop("do"))(**request)
        if os.getpid() != me:  # a cell has forked
            break
        replies.write(json.dumps([reply, sorted(notebook.opened)]).encode() + b"\n")
        replies.flush()
    os._exit(0)


if __name__ == "__main__":
    main()

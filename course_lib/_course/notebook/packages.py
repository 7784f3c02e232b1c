"""Which modules a grader's machine is sure to have: Python's, and those that the course needs."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, packages_distributions, requires

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ALWAYS = {*sys.stdlib_module_names, "", "course_lib", "matplotlib", "numpy", "scipy"}


def foreign(modules: Iterable[str]) -> list[str]:
    if not (others := set(modules) - ALWAYS):  # spares the search through what is installed
        return []
    ours, homes = _with_requirements("svm-course"), packages_distributions()
    return sorted(m for m in others if not ours & set(map(canonicalize_name, homes.get(m, []))))


def _with_requirements(name: str) -> set[str]:
    found = [canonicalize_name(name)]
    for each in found:
        with suppress(PackageNotFoundError):
            for need in map(Requirement, requires(each) or []):
                applies = need.marker is None or need.marker.evaluate({"extra": ""})
                if applies and canonicalize_name(need.name) not in found:
                    found.append(canonicalize_name(need.name))
    return set(found)

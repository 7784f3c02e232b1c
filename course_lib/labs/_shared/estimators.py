"""For `lab.model`: what a solver found, as a scikit-learn estimator. Nothing is trained again."""

from typing import Any

import course_lib
from course_lib.arrays import Array
from course_lib.labs.lab import Later
from course_lib.solvers import Machine


def svm(machine: Machine) -> Later:
    def build() -> Any:
        C = float(machine.costs.max())
        if machine.w is None:
            return course_lib.KernelSVM(machine.kernel, C).set_machine(machine)
        return course_lib.LinearSVM(C).set_machine(machine)

    return Later(build)


def line(w: Array, b: float, C: float = 1.0) -> Later:
    return Later(lambda: course_lib.LinearSVM(C).set_line(w, b))


def perceptron(w: Array, b: float, fitted: dict[str, Any], **settings: Any) -> Later:
    def build() -> Any:
        model = course_lib.Perceptron(**settings).set_line(w, b)
        model.__dict__.update(fitted)
        return model

    return Later(build)

"""Thin scikit-learn estimators around the solvers."""

from course_lib.models.approximations import NystromFeatures, RandomFourierFeatures
from course_lib.models.perceptron import Perceptron
from course_lib.models.regressors import KernelRidge, KernelSVR, Ridge
from course_lib.models.sparse_svm import OneNormSVM, ZeroNormSVM
from course_lib.models.stochastic_svm import StochasticSVM
from course_lib.models.svm import KernelSVM, LinearSVM

"""On small problems, BLAS threads cost more to wake than they save."""

from contextlib import AbstractContextManager, nullcontext
from functools import cache

from threadpoolctl import ThreadpoolController


def one_thread(when: bool = True) -> AbstractContextManager[object]:
    return _pools().limit(limits=1, user_api="blas") if when else nullcontext()


@cache
def _pools() -> ThreadpoolController:
    return ThreadpoolController()  # finding the libraries takes longer than a small fit

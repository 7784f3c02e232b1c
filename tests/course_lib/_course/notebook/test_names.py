import pytest

from course_lib._course.notebook.names import names_in, needed_for


@pytest.mark.parametrize(
    ("source", "reads", "sets"),
    [
        ("def f(X, y):\n    w = X @ y\n    return w + b", "b", "f"),
        ("X += 1", "X", "X"),
        ("def f():\n    global w\n    w = lambda: b", "b", "f w"),
        ("class A:\n    X = X", "X", "A"),
        ("import numpy as np\nfrom math import fsum", "", "np fsum"),
        ("%time f(X)", "time f X", "time f X"),
    ],
)
def test_only_the_notebooks_own_names_count(source, reads, sets):
    names = names_in(source)
    assert (names.reads, names.sets) == (set(reads.split()), set(sets.split()))


def test_imports_are_found_anywhere_but_in_text():
    source = "import a.b, c\ndef f():\n    '''It comes\n    from here.'''\n    from d.e import g"
    assert names_in(source).imports == {"a", "c", "d"}


def test_cells_are_needed_through_one_another():
    cells = dict(enumerate(["a = np.ones(1)", "b = a", "c = 1", "import numpy as np", "%run x.py"]))
    assert needed_for({"b"}, cells) == {0, 1, 3, 4}
    assert needed_for({"b"}, cells, given={"np"}) == {0, 1, 4}

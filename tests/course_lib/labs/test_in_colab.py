"""What a lab does for Colab. tests/installs/test_editors.py runs labs on Colab's versions."""

import sys
import warnings
from types import SimpleNamespace

from anywidget._util import enable_custom_widget_manager_once

from course_lib import labs
from course_lib.labs.lab import Lab, View


def test_it_shows_a_models_warning_and_not_the_kernels_deprecation():
    def draw():
        warnings.warn("utcnow() is deprecated", DeprecationWarning, stacklevel=1)
        warnings.warn("It did not converge.", stacklevel=1)
        return View([])

    assert Lab(draw, {}).message == "It did not converge."


def test_its_output_names_the_manager_that_can_load_the_canvas(monkeypatch, request):
    output = SimpleNamespace(
        enable_custom_widget_manager=lambda: None, _widgets=SimpleNamespace(_installed_url="there")
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", output)
    request.addfinalizer(enable_custom_widget_manager_once.cache_clear)
    _, metadata = labs.playground()._repr_mimebundle_()
    assert [*metadata.values()] == [{"colab": {"custom_widget_manager": {"url": "there"}}}]

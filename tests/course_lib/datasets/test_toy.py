import subprocess
import sys


def test_the_toy_data_needs_numpy_alone():
    program = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "sklearn", "pandas", "matplotlib"]))
from course_lib.datasets import moons
assert moons(10)[0].shape == (10, 2)
"""
    subprocess.run([sys.executable, "-c", program], check=True)

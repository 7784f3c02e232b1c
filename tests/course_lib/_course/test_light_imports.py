import subprocess
import sys


def test_checking_an_answer_loads_no_heavy_library():
    script = """
import sys
from course_lib import check
check("linear_scores", lambda w, b, X: X @ w + b)
assert not {"sklearn", "matplotlib", "pandas", "scipy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)

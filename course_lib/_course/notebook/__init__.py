"""Rebuild, run and mark an assignment's notebook, alike for the student and for the grader."""

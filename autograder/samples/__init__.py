"""A synthetic class on which to try the grader before term."""

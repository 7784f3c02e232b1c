"""A student's assignments: which one a notebook is, and progress through them all."""

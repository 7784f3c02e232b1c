"""Pen-and-paper questions: drawing variants, and writing them for practice, paper or an LMS."""

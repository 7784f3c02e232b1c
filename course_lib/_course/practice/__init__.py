"""Pen-and-paper practice. Python fetches the variants and keeps the results; the page judges."""

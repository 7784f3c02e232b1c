"""The solvers that are tuned for speed, and not for reading."""

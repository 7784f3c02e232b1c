"""From a student's file to its marks, for `svm-course check` and the grader alike.

    reading.py    the file's bytes          → cells
    rebuild.py    cells, and the assignment → a sound notebook
    trial.py      that, and its questions   → a job, which it has run and scored:
      job.py        a job                   → a report of each step's outcome
      scoring.py    outcomes                → marks

A job's steps go through session.py to runner.py, the only process in which a student's code runs.
"""

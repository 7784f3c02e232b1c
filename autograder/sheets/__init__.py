"""CSV files and workbooks, read and written back in the form that they came in."""

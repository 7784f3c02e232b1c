"""What the browser runs for a live lab. The Python here runs in Pyodide."""

"""Written answers go out to several markers in spreadsheets, and their marks come back."""

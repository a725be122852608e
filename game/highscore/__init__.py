"""The high-score lists as values, their file, and their classic layout."""

"""A grammar, and how it is read and written."""

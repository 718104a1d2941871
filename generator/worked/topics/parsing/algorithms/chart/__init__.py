"""The CYK loop, and the folds over its record."""

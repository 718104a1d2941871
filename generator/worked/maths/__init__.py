"""Expressions, equation chains and the display of numbers."""

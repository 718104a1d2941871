"""Counting rules, heads and brackets, with no prose."""

"""Algorithms that return records, never prose."""

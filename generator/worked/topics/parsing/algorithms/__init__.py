"""Grammars, normal forms and charts, with no prose."""

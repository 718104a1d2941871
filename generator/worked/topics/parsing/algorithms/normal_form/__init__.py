"""Chomsky normal form."""

"""Grammars and parsing."""

TOPIC = "Probabilistic parsing"

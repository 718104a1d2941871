"""Grammars and parsing: a file for each kind, resting on `inputs`, `steps`, `wording` and `draws`."""

TOPIC = "Probabilistic parsing"

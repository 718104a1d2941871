"""Part-of-speech tagging with hidden Markov models."""

TOPIC = "Tagging"

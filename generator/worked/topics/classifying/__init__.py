"""Classifying texts."""

TOPIC = "Classifying and evaluating"

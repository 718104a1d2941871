"""Smoothing and perplexity."""

TOPIC = "Smoothing & perplexity"

"""Fully worked NLP exam solutions from a few lines of YAML."""

"""Counting and smoothing, with no prose."""

"""Pointwise mutual information."""

"""Tokens, types and hapaxes."""

"""Treebanks: estimating rules, head words, and scoring a parser."""

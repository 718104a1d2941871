"""An author's own calculation, as a kind that is made from its givens and formulas."""

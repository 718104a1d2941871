"""Events and tables of counts, with no prose."""

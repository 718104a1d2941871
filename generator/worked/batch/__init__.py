"""Batches: finding specs, dealing papers to a class, and writing files safely."""

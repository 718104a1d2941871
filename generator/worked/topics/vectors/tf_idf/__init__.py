"""Tf-idf weights, and documents ranked by them."""

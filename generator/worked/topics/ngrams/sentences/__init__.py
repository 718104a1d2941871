"""What the kinds that score sentences share."""

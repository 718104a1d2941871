"""What the kinds that fill a chart share."""

"""The working of the parsing kinds."""

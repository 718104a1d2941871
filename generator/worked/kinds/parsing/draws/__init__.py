"""Random problems for the parsing kinds."""

"""The contract test, for our own kinds and those of plug-ins."""

"""How alike words or texts are, as vectors."""

"""Words and documents as vectors."""

TOPIC = "Vectors and retrieval"

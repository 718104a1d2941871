"""Which student gets which variant, and the lock that keeps it so."""

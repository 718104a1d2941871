"""What each parsing kind is given, and the checks on it."""

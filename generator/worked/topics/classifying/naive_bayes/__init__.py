"""The most probable class of a document under naive Bayes."""

"""The map of any set of word vectors."""

"""Home: bring a corpus, and see the whole trail."""

"""Word vectors: CBOW, skip-gram and fastText."""

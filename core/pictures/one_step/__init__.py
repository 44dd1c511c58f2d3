"""The word2vec step page's pictures."""

"""The word2vec step page: CBOW, skip-gram and fastText on a few words."""

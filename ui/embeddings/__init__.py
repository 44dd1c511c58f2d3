"""The Embeddings page: word vectors trained on the corpus."""

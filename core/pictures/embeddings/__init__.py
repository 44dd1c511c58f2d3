"""The Embeddings page's pictures, but for the plain word map."""

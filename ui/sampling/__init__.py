"""The Sampling page: from logits to a random draw."""

"""A small causal transformer and its trainer. Only `settings` and `record` load without torch."""

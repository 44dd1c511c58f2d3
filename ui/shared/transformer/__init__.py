"""The visitor's transformer, and the pretrained models."""

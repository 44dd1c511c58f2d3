"""The Language model page: a small transformer."""

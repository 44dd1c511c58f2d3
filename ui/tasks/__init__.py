"""The Tasks page: one diagram, filled in by six models."""

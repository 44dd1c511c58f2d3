"""Estimates of the memory that each kind of work needs at its peak, in bytes."""

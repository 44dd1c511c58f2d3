"""Draw: a result goes in, and a Picture comes out."""

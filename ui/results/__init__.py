"""What follows from a visitor's corpus and settings. Each function takes the workspace."""

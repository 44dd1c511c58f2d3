"""What every page stands in: the shell, the workspace, controls, the player and the guide."""

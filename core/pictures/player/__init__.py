"""The runtime that shows a Picture in a browser."""

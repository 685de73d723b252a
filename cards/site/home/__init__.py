"""The front door, and the ways from it to a table."""

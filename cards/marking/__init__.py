"""Marks students' programs by running them. Only the `mark` command uses it, never the site."""

"""A whole setup, or a number of games, from what people type into a form, a link or a command."""

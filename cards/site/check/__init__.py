"""Help for someone who has written a War program."""

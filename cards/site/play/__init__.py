"""A table of War that the session keeps: against the computer, or on one device."""

"""A table for either game, and the tables that the session keeps."""

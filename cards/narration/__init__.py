"""A game in words, for the site and the commands alike."""

"""Tactics on the site: an addition, which uses War's table and the home page's forms."""

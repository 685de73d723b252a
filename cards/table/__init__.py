"""One game on the site's table: against the computer, or in a replay."""

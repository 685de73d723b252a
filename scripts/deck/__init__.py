"""The artwork of the deck, as functions that return SVG markup."""

"""The site's runs: admitting them, and playing them in the background with no broker."""

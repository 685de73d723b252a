"""The web site. Each feature's folder holds its own views, forms and urls."""

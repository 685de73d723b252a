"""The geometry of the charts. The templates in templates/charts/ draw them as SVG."""

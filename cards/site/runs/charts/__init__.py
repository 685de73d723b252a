"""The geometry of the charts. The templates in templates/runs/charts/ draw them as SVG."""

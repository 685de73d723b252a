"""The pages and files of runs and comparisons."""

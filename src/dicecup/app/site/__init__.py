"""Builds the static site: the page, the service and a Python to run it."""

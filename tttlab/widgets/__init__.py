"""Wiring between the page and the rest of the package."""

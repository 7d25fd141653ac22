"""Finds and marks the files of a whole class."""

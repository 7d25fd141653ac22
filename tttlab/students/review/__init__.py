"""Finds the mistakes in a recording of a student's program, and puts them into words."""

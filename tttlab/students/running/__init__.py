"""Runs a student's code: loading, limits of time and memory, silence, and stubs."""

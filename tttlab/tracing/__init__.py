"""Watches any function of a position run, and reports each position that it visits."""

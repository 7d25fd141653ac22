"""A comparison as charts, as maps and as a race."""

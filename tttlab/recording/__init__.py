"""A search kept whole, and told step by step in words and pictures."""

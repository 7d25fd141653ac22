"""Gives one program its verdict."""

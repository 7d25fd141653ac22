"""Turns a function, a module or a file into one program that can be called on a position."""

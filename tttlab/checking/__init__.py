"""Marks a student's minimax: finds a counterexample, and its likely cause."""

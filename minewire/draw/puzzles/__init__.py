"""Puzzles for people: their steps in `words`, and a `sheet` to print."""

"""Circuits as rows of values: truth tables, and Espresso's PLA files."""

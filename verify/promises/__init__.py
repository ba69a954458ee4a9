"""A module for each promise. `table.py` lists them."""

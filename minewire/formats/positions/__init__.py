"""Positions as people write them. `reader` lists the steps, and docs/positions.md the grammar."""

"""Puzzles: what few clues force (`deducer`), `steps` from that, `grading`, and `making`."""

"""Gadget files: reading and writing them, and putting together those that are made of parts."""

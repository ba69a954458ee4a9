"""The tools that all sections use to find steps, and to record them."""

"""Test instances for solvers: their `families`, `making` a set of them, and `running` a solver."""

"""SAT: the solver, and the clauses for counts and gates."""

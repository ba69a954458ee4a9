"""Why a candidate fails, and the clauses that keep the same fault from coming again."""

"""A goal as a SAT problem, whose solutions are the candidates."""

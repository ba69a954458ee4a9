"""A required AND of many terms, as constraints that each hold on their own.

So a CNF needs no gates or wires to gather its clauses. `constraints.py` takes the AND apart before
the circuit is optimised. It also finds the *groups*, of which at most one or exactly one literal
may be true, where a circuit spells them out in pairs (`cliques.py`). `chains.py` later builds
each constraint from counting gadgets.

All of this goes by the requirement's shape, and none of it asks whether that can be met.
"""

"""Pass 1: logic synthesis. It maps a circuit to ANDs, XORs and adder-multipliers, and to few of
them.

`mapper.py` runs the pass, and gives a `Network` (`network.py`). It optimises by turns on two
graphs: `wide.py` factors gates of any fan-in, and on the two-input gates of `graph.py`, `resub.py`
(with `window.py`) and `adders.py` rebuild gates from their neighbours. `requirement/` turns a
required AND into constraints. `netlist.py` then adds those, and the ends of the wires.

A *literal* is twice a signal's number, plus 1 if it is negated. Negations cost nothing here, since
the gadgets come with negated ports.
"""

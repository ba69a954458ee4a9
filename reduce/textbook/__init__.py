"""The textbook style: a rail for each input, and a labelled block for each of the source's gates.

`board.py` runs the steps. `gates.py` lists the gates, `plan.py` orders them into rows and columns,
and `sites.py` gives each gadget its site. `cell_library.py` picks the one gadget for each job.
"""

"""The referee: it checks a certificate that a Minesweeper board keeps its promises about a circuit.

usage: python referee.py BOARD CIRCUIT CERTIFICATE [--open | NAME=BIT...]
       python referee.py THEOREM

The exit status is 0 if the statement that it prints is proved, and 1 if nothing is. The requirement
is the one in the board's file, unless --open or NAME=BIT words insist on another.

The referee needs only Python's standard library. It shares no code with the rest of Minewire, on
purpose: a mistake in Minewire's rules, readers or provers cannot also be made here by being
imported. For a board it never searches. It builds every claim from the board and the circuit, and
the certificate only says which facts to combine. A THEOREM is about all circuits: see `theorem`.

THE THEOREM

A board is a rectangle of clues, covered cells and flags. A *layout* is a set of mines that fits
every clue and has a mine under every flag. Each input and each output of the circuit has a cell,
its *pin*, which shows 1 if it holds a mine. A *requirement* sets some inputs and outputs to 0 or 1.
If the referee accepts a certificate for an ordinary board, the board is

    faithful      Values of the inputs have a layout exactly when they meet the requirement, and
                  its output pins then show the circuit's outputs.
    parsimonious  They have only one.
    balanced      Every layout has the same number of mines.
    silent        A covered cell shows the same number in every layout in which it is safe.
    self-evident  With the flags erased, the clues still force a mine under each.

HOW TO READ IT

The first five parts are the whole proof of that theorem.

    notation      Literals, constraints and sums, and how a check refuses.
    rule          Who a cell's neighbours are, and what a clue means.
    subject       A board, a circuit and a requirement.
    deduction     The three rules of inference, and why each is sound.
    consistency   The argument, in four sections.

The next matter only if the statement that is printed speaks of them.

    variants      Other clues, and rules on the mines.
    games         Boards for inference, solvability and best play.
    replay        Boards that a player can open from one click.
    tiles         Pieces that can be laid side by side.
    theorem       That such pieces make a board for every circuit.

The rest turn the files into a verdict.

    checker       Hands each step of a certificate to its section.
    statement     Says in words what has been proved.
    readers       Read the files, and refuse whatever they do not fully understand.
    main          The command.
"""

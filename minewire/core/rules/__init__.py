"""The rules of the game: the shapes of cells, their neighbours, and what a clue says."""

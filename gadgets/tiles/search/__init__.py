"""Finding a tile by SAT: its `cells`, what `clues` say of them, and their `deduction`."""

"""Minesweeper by plain game-tree search that knows nothing of peeks; formulas by their tables."""

from collections import defaultdict
from fractions import Fraction
from functools import cache

from helpers.plain_sat import Position


def position_of(board):
    """A board's cells for plain SAT, and all its layouts."""
    position = Position({"tiling": board.tiling.name, "rows": board.rows})
    return position, position.layouts(limit=1 << 14)


def chances_after(covered, around, layouts):
    """The chance of winning by best play, and for each covered cell that after clicking it."""
    shows = {
        cell: tuple(
            None if cell in mines else len(mines.intersection(around(cell))) for mines in layouts
        )
        for cell in covered
    }

    def split(click, state):
        parts = defaultdict(list)
        for layout in state:
            if click[layout] is not None:
                parts[click[layout]].append(layout)
        return [tuple(part) for part in parts.values()]

    @cache
    def wins(state):
        best = int(len(state) == 1)
        for parts in (split(click, state) for click in clicks):
            if parts != [state] and sum(map(len, parts)) > best:
                best = max(best, sum(map(wins, parts)))
        return best

    clicks, start = set(shows.values()), tuple(range(len(layouts)))
    after = {click: Fraction(sum(map(wins, split(click, start))), len(start)) for click in clicks}
    return Fraction(wins(start), len(start)), {cell: after[shows[cell]] for cell in covered}


def play(board):
    """The chance of winning a compiled board, and the chance after each click."""
    position, layouts = position_of(board)
    return chances_after(position.covered, cache(position.around), layouts)


def random_cnf(rng, variables, satisfiable):
    """Short clauses over a few variables, with models or without."""
    while True:
        clauses = [
            [
                v * rng.choice((1, -1))
                for v in rng.sample(range(1, variables + 1), rng.choice((1, 2, 2, 2)))
            ]
            for _ in range(rng.randint(2, 2 * variables))
        ]
        if bool(value(clauses, "r" * variables)) == satisfiable:
            return clauses


def value(clauses, letters, bits=()):
    """The chance that the clauses hold, if the variables are in turn chosen (e) or drawn (r)."""
    if len(bits) == len(letters):
        return Fraction(all(any((n > 0) == bits[abs(n) - 1] for n in c) for c in clauses))
    both = [value(clauses, letters, (*bits, bit)) for bit in (False, True)]
    return max(both) if letters[len(bits)] == "e" else sum(both) / 2


def dimacs(clauses, variables, letters=""):
    """The text of a formula, with a quantifier for each letter."""
    lines = [f"p cnf {variables} {len(clauses)}"]
    lines += [f"{'r 0.5' if q == 'r' else q} {v} 0" for v, q in enumerate(letters, 1)]
    return "\n".join(lines + [" ".join(map(str, [*clause, 0])) for clause in clauses]) + "\n"

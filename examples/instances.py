"""Write a graded set of Minesweeper positions whose answers are known, for testing a solver.

    python examples/instances.py FOLDER factoring [--bits N...] [--seed N]
    cnfgen php 4 3 | python examples/instances.py FOLDER formula FAMILY NAME [--models N]

No answer comes from solving a board. It comes from arithmetic or from the formula, and the board is
proved to have one layout for each solution. Each run adds to FOLDER/manifest.json.
"""

import argparse
import json
import math
import random
import re
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import networkx as nx
from pysat.solvers import Cadical195

import minewire

MOST_MODELS = 10_000
BITS = range(3, 25)


@dataclass(frozen=True)
class Instance:
    """A circuit with a requirement, and what is known of the inputs that meet it."""

    family: str
    name: str
    circuit: nx.DiGraph
    require: dict[str, int]
    #: Their number, or None if there are some but they were not counted; and one of them.
    count: int | None
    solution: dict[str, int] | None
    known_by: str


def random_prime(rng: random.Random, low: int, high: int, besides: int = 0) -> int:
    while True:
        number = rng.randrange(low, high)
        if number != besides and all(number % d for d in range(2, math.isqrt(number) + 1)):
            return number


def factoring(bits: int, seed: int) -> Iterator[Instance]:
    """Products of two primes, of one prime with itself, and of none."""
    rng, low, high = random.Random(f"{seed} {bits}"), 1 << bits - 1, 1 << bits
    a = random_prime(rng, low, high)
    b = random_prime(rng, low, high, besides=a)
    cases = {
        "semiprime": (a * b, 1, {"a": min(a, b), "b": max(a, b)}),
        "square": (a * a, 1, {"a": a, "b": a}),
        "prime": (random_prime(rng, low * low, (high - 1) ** 2), 0, None),
    }
    for family, (number, count, factors) in cases.items():
        name, circuit = f"{family}-{bits}", minewire.encode.factoring(number, bits).circuit
        yield Instance(family, name, circuit, {"f": 1}, count, factors, "arithmetic")


def gate_clauses(circuit: nx.DiGraph) -> tuple[dict[str, int], list[list[int]]]:
    """A variable for each node of a formula's circuit, and clauses that say what each gate does."""
    numbers = {node: number for number, node in enumerate(circuit, 1)}
    clauses, last = [], len(numbers)
    for node, kind in circuit.nodes(data="type"):
        fanin = [numbers[driver] for driver, _ in circuit.in_edges(node)]
        out = -numbers[node] if kind in ("not", "nand", "nor", "xnor") else numbers[node]
        if kind in ("xor", "xnor"):
            while len(fanin) > 1:
                x, y, last = fanin.pop(), fanin.pop(), last + 1
                clauses += [[x, y, -last], [x, -y, last], [-x, y, last], [-x, -y, -last]]
                fanin.append(last)
        if kind in ("and", "nand", "1"):
            out, fanin = -out, [-x for x in fanin]
        if kind != "input":
            clauses += [[-out, *fanin], *([out, -x] for x in fanin)]
    return numbers, clauses


def models(circuit: nx.DiGraph, conflicts: int) -> tuple[list[dict[str, int]], bool]:
    """Some models of a formula, and whether that is all of them."""
    numbers, clauses = gate_clauses(circuit)
    inputs = {name: numbers[name] for name in circuit.graph["inputs"]}
    found: list[dict[str, int]] = []
    with Cadical195(bootstrap_with=[*clauses, [numbers["f"]]]) as sat:
        while len(found) <= MOST_MODELS:
            if (left := conflicts - sat.accum_stats()["conflicts"]) <= 0:
                break
            sat.conf_budget(left)
            if not (answer := sat.solve_limited()):
                return found, answer is False
            true = set(sat.get_model())
            found.append({name: int(number in true) for name, number in inputs.items()})
            sat.add_clause([-n if n in true else n for n in inputs.values()])
    return found, False


def formula(family: str, name: str, stated: int | None, conflicts: int) -> Instance:
    """The DIMACS formula on standard input. A `stated` count must agree with what SAT finds."""
    circuit = minewire.read_circuit("-", "dimacs")
    found, is_all = models(circuit, conflicts)
    if stated is not None and (stated < len(found) or (is_all and stated > len(found))):
        so_many = f"{'exactly' if is_all else 'at least'} {len(found)}"
        raise minewire.InputError(f"--models says {stated}, but the formula has {so_many}")
    if stated is None and not found and not is_all:
        raise minewire.UndecidedError("SAT found no answer; give --models, or more --conflicts")
    count = len(found) if is_all else stated
    known_by = "sat" if is_all or stated is None else "stated"
    return Instance(family, name, circuit, {"f": 1}, count, found[0] if found else None, known_by)


def write(instance: Instance, folder: Path) -> dict[str, Any]:
    """Compile, prove and save an instance. Gives its entry in the manifest."""
    board = minewire.compile_circuit(instance.circuit, require=instance.require)
    report = minewire.verify_board(board, instance.circuit, require=instance.require)
    if not report.ok:
        raise minewire.UndecidedError(f"the board of {instance.name} is not proved")
    files = {"board": ".json", "mine": ".mine", "cnf": ".cnf"}
    if instance.solution is not None:
        files["layout"] = ".layout.json"
    files = {kind: f"{instance.family}/{instance.name}{ending}" for kind, ending in files.items()}
    (folder / instance.family).mkdir(parents=True, exist_ok=True)
    board.save(folder / files["board"])
    with warnings.catch_warnings():  # Other solvers read a .mine too large for JSMinesweeper.
        warnings.simplefilter("ignore", minewire.InputWarning)
        minewire.export_board(board, folder / files["mine"])
    minewire.export_board(board, folder / files["cnf"])
    if instance.solution is not None:
        minewire.assign(board, instance.solution).save(folder / files["layout"])
    else:
        (folder / instance.family / f"{instance.name}.layout.json").unlink(missing_ok=True)
    return {
        "family": instance.family,
        "name": instance.name,
        "grade": None,
        "variables": len(board.inputs),
        "width": board.shape[1],
        "height": board.shape[0],
        "covered": sum(row.count("?") for row in board.rows),
        "mines": board.mines,
        "require": instance.require,
        "encoding": board.encoding,
        "consistent": instance.count != 0,
        "count": instance.count,
        "solution": instance.solution,
        "known_by": instance.known_by,
        "files": files,
    }


def read_manifest(path: Path) -> dict[tuple[str, str], dict[str, Any]]:
    try:
        entries = json.loads(path.read_bytes())["instances"] if path.exists() else []
        return {(entry["family"], entry["name"]): entry for entry in entries}
    except (ValueError, TypeError, KeyError):
        raise minewire.InputError("this is no manifest of instances", str(path)) from None


def save_manifest(path: Path, entries: list[dict[str, Any]]) -> None:
    """Grade each family from 1 up, by size, and replace the manifest in one step."""
    entries.sort(key=lambda e: (e["family"], e["variables"], e["covered"], e["name"]))
    grades: Counter[str] = Counter()
    for entry in entries:
        grades[entry["family"]] += 1
        entry["grade"] = grades[entry["family"]]
    draft = path.with_suffix(".new")
    draft.write_text(json.dumps({"instances": entries}, indent=1) + "\n", "utf-8")
    draft.replace(path)


def word(text: str) -> str:
    if not re.fullmatch(r"\w[\w-]*", text):
        raise argparse.ArgumentTypeError(f"{text!r} must be letters, digits, _ and -")
    return text


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    sources = parser.add_subparsers(dest="source", required=True)
    products = sources.add_parser(
        "factoring", help="a semiprime, a square and a prime of each size"
    )
    products.add_argument(
        "--bits",
        type=int,
        nargs="+",
        choices=BITS,
        default=[3, 4, 6, 8, 12],
        metavar="N",
        help=f"the widths of the factors, from {BITS[0]} to {BITS[-1]}",
    )
    products.add_argument("--seed", type=int, default=0, help="chooses the numbers")
    piped = sources.add_parser("formula", help="a DIMACS formula from standard input")
    piped.add_argument("family", type=word, metavar="FAMILY")
    piped.add_argument("name", type=word, metavar="NAME")
    piped.add_argument("--models", type=int, metavar="N", help="its number of models, if known")
    piped.add_argument(
        "--conflicts", type=int, default=200_000, metavar="N", help="when SAT gives up on it"
    )
    options = parser.parse_args()

    manifest = options.folder / "manifest.json"
    try:
        entries = read_manifest(manifest)
        if options.source == "factoring":
            instances = [each for bits in options.bits for each in factoring(bits, options.seed)]
        else:
            instances = [formula(options.family, options.name, options.models, options.conflicts)]
        for instance in instances:
            entry = entries[instance.family, instance.name] = write(instance, options.folder)
            save_manifest(manifest, list(entries.values()))
            layouts = "some" if instance.count is None else instance.count
            print(f"{instance.name}: {entry['width']}x{entry['height']}, layouts: {layouts}")
    except (minewire.InputError, minewire.UndecidedError, OSError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 3 if isinstance(error, minewire.UndecidedError) else 2
    return 0


if __name__ == "__main__":
    sys.exit(main())

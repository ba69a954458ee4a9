"""The kinds of gadget, and the relation that a gadget of each kind must have."""

import re
from collections.abc import Callable, Collection, Sequence
from difflib import get_close_matches
from itertools import permutations, product
from typing import NamedTuple

from minewire.core.rules.tiling import Tiling
from minewire.gadgets.gadget import Port
from minewire.gadgets.wires import WIRES

Relation = tuple[tuple[int, ...], ...]

#: The one kind that is not silent. Its first port is the guard, and its second the secret.
PEEK = "peek"


class Kind(NamedTuple):
    """A kind's description, and its principal gadget's ports and relation."""

    about: str
    inputs: str
    outputs: str
    relation: Relation
    #: Whether it is a piece of a straight wire, with its two ports in one line.
    straight: bool = False


def _function(about: str, inputs: str, outputs: str, rule: Callable[..., Sequence[int]]) -> Kind:
    rows = tuple((*bits, *rule(*bits)) for bits in product((0, 1), repeat=len(inputs)))
    return Kind(about, inputs, outputs, rows)


def _piece(about: str, inverts: int = 0) -> Kind:
    return Kind(about, "x", "y", ((0, inverts), (1, 1 - inverts)), straight=True)


#: The families of counting gadgets, each with the numbers of true signals that it allows.
EXACTLY_ONE, AT_MOST_ONE, CLAUSE = "exactly-one", "at-most-one", "clause"
_COUNTS = {
    EXACTLY_ONE: ("exactly one", {1}),
    AT_MOST_ONE: ("at most one", {0, 1}),
    CLAUSE: ("at least one", {1, 2, 3, 4}),
}


def counting_kind(family: str, signals: int) -> str:
    """The kind that puts a family's constraint on so many signals, such as "clause-of-3"."""
    return f"{family}-of-{signals}"


def _count(family: str, signals: int) -> Kind:
    words, allowed = _COUNTS[family]
    rows = tuple(row for row in product((0, 1), repeat=signals) if sum(row) in allowed)
    return Kind(f"Forces {words} of {signals} signals to be 1.", "abcd"[:signals], "", rows)


#: The kinds of counting gadget, each with its family and its number of signals.
COUNTING = {counting_kind(*each): each for each in product(_COUNTS, (2, 3, 4))}

_SHAKEN = ((0, 0, 0, 0), (0, 1, 0, 1), (0, 1, 1, 0), (1, 0, 0, 1), (1, 0, 1, 0), (1, 1, 1, 1))

SPECS = {
    "wire": _piece("Cells x and x' alternate; either every x or every x' is a mine."),
    "variable": Kind(
        "A wire's free end: a variable where a signal starts, a cut-off where it stops.",
        "",
        "x",
        ((0,), (1,)),
    ),
    "force-0": Kind("A wire's end that fixes its value to 0.", "x", "", ((0,),)),
    "force-1": Kind("A wire's end that fixes its value to 1.", "x", "", ((1,),)),
    "bend": _function("Turns a wire.", "x", "y", lambda x: (x,)),
    "splitter": _function("Copies a signal.", "x", "yz", lambda x: (x, x)),
    "tap": _function(
        "Copies a signal off a wire that runs straight on.", "x", "yz", lambda x: (x, x)
    ),
    "phase-shifter": _piece(
        "Carries a signal over a length that is no multiple of the wire's period."
    ),
    "inverter": _piece(
        "Negates a signal, with the same number of mines in both states.", inverts=1
    ),
    "adder-multiplier": _function(
        "Multiplies and adds two bits: a = x AND z, c = x XOR z.",
        "xz",
        "ac",
        lambda x, z: (x & z, x ^ z),
    ),
    "and": _function("The smaller of two bits.", "xz", "a", lambda x, z: (x & z,)),
    "or": _function("The larger of two bits.", "xz", "v", lambda x, z: (x | z,)),
    "xor": _function("The sum of two bits, modulo 2.", "xz", "c", lambda x, z: (x ^ z,)),
    "crossover": _function("Lets two signals cross.", "xz", "yw", lambda x, z: (x, z)),
    **{kind: _count(*each) for kind, each in COUNTING.items()},
    "window": _piece(
        "A stretch of wire through which a player can reason from either side to the other."
    ),
    PEEK: Kind(
        "Of two cells g and g' of a guard signal, whichever is safe shows the secret signal s.",
        "gs",
        "",
        ((0, 0), (0, 1), (1, 0), (1, 1)),
    ),
    "shaker": Kind(
        "The first half of an adder-multiplier: (a, v) is either ordering of (x, z).",
        "xz",
        "av",
        _SHAKEN,
    ),
    "tester-adder": Kind(
        "The second half of an adder-multiplier: rules out a = 1, v = 0, and gives c = v - a.",
        "av",
        "c",
        ((0, 0, 0), (0, 1, 1), (1, 1, 0)),
    ),
    "adder-crossover": _function(
        "A crossover composed of three adders: with c = x XOR z, c XOR z is x and c XOR x is z.",
        "xz",
        "yw",
        lambda x, z: (x, z),
    ),
    "false-inverter": _piece(
        "Negates a signal, but its number of mines gives the value away.", inverts=1
    ),
}

#: Kinds that the compiler does not use.
TEACHING = frozenset({"shaker", "tester-adder", "adder-crossover", "false-inverter"})

#: What papers and other programs call some kinds.
_ALSO_CALLED = {
    "inverter": "not neg negation negator inv invert",
    "crossover": "crossing cross swap",
    "splitter": "split fanout fan-out fork branch copy",
    "bend": "turn corner curve elbow",
    "variable": "input source end terminator terminal cut-off cutoff",
    "force-0": "false zero",
    "force-1": "true one",
    "phase-shifter": "shifter shift phase-changer",
    "adder-multiplier": "half-adder adder",
    "exactly-one-of-3": "one-in-three 1-in-3 one-hot",
}


def unknown_name(name: str, known: Collection[str]) -> str:
    """What to say of a gadget's or kind's name that is not among those `known`.

    >>> unknown_name("NOT gate", SPECS), unknown_name("spliter", SPECS)
    ('did you mean inverter?', 'did you mean splitter?')
    """
    meant = {word: kind for kind, words in _ALSO_CALLED.items() for word in words.split()}
    meant = {word: kind for word, kind in meant.items() if kind in known} | {k: k for k in known}
    word = re.sub(r"[\s_]+", "-", name.lower()).removesuffix("-gate").removesuffix("-gadget")
    if near := get_close_matches(word, meant, 1):
        return f"did you mean {meant[near[0]]}?"
    return f"there are {', '.join(kind for kind in SPECS if kind in known)}"


def kind_fault(
    kind: str, relation: Relation, ports: Sequence[Port], size: tuple[int, int], tiling: Tiling
) -> str | None:
    """Why a gadget with that relation, ports, height and width is not of that kind, if it is not.

    A variant may negate and reorder its kind's ports, unless it is a wire's end or a straight
    piece. A splitter has any number of outputs.
    """
    if (spec := SPECS.get(kind)) is None:
        return None
    count = len(ports)
    if kind == "splitter":
        fits = (
            count > 2 and len(relation) == 2 and all(a != b for a, b in zip(*relation, strict=True))
        )
    elif spec.straight or count == 1 or count != len(spec.relation[0]):
        fits = set(relation) == set(spec.relation)
    else:
        fits = any(
            {tuple(row[i] ^ bits[i] for i in order) for row in relation} == set(spec.relation)
            for bits in product((0, 1), repeat=count)
            for order in permutations(range(count))
        )
    if not fits:
        return f"the table is not that of the kind {kind}"
    if spec.straight:
        first, second = ports
        length = size[0] if first.side.step[0] else size[1]
        if (first.side.opposite, first.offset) != (second.side, second.offset):
            return f"the ports of the kind {kind} must lie in one line"
        if kind == ("wire" if length % WIRES[tiling].period else "phase-shifter"):
            return f"a {kind} cannot be {length} sites long"
    return None

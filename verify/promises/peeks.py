"""Peeks: the cells that are not silent are the guards called for, and each shows just its secret.

What is called for is derived here, from the source circuit. For each guard and each of its values,
one cell must be safe just then, and show one number for each value of the secret. Where the secret
cannot vary with the guard at that value, such a cell would be silent, and may be missing.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from minewire.core.logic import FALSE, TRUE, XOR
from minewire.core.problems import BEST_MOVE, BEST_PLAY, CHOOSE
from minewire.core.rules.shapes import Cell
from minewire.verify.case import Case
from minewire.verify.logic.sweep import Values
from minewire.verify.logic.window import windows
from minewire.verify.ports import Claim
from minewire.verify.promises.silent import Suspect, count_literals, count_tables, suspects, telling
from minewire.verify.report import Witness, shown_by

_SAMPLES = 256


class Call(NamedTuple):
    """A cell that is called for: the literal that makes it safe, the secret, and both in words."""

    safe: int
    secret: int
    when: str
    what: str


def refute(case: Case) -> Witness | None:
    """A witness against `peeks`, or None as proof that there is none."""
    claim = case.claim
    case.board.tiling.require_plain("a peek")
    if (needed := fresh_inputs(claim)) != len(claim.fresh):
        reason = (
            f"{claim.problem} calls for {needed} fresh inputs, as its coin and keys, "
            f"but the board has {len(claim.fresh)}"
        )
        return Witness(reason, _anywhere(case))
    calls = _OpenCalls(case)
    # Matching by the gates nearby comes first, since all other questions may be as hard as f.
    for suspect in [s for s in suspects(case, repeats=True) if not calls.take_evident(s)]:
        if (witness := telling(case, suspect)) and not calls.take_any(suspect):
            return replace(witness, reason=f"{witness.reason}, which no peek calls for")
    for call in calls.left():
        if layouts := _both_secrets(case, call):
            reason = f"no cell is safe just when {call.when}, and then shows {call.what}"
            return shown_by(
                case.board, reason, _anywhere(case), *map(case.structure.mines, layouts)
            )
    return None


def _anywhere(case: Case) -> Cell:
    return next(iter(case.board.inputs.values()), (0, 0))


def fresh_inputs(claim: Claim) -> int:
    """How many inputs the construction adds: a coin, and for best play the keys."""
    if claim.problem != BEST_PLAY:
        return int(claim.problem != BEST_MOVE)
    return 1 + sum(len(choices[:-1]) for _, choices in _secrets(claim))


def _secrets(claim: Claim) -> Iterator[tuple[str | None, list[str]]]:
    """Each draw of best play, and at last None for the prize, with the choices before it."""
    choices: list[str] = []
    for action, names in claim.order:
        if action == CHOOSE:
            choices = [*choices, *names]
        else:
            yield from ((name, choices) for name in names)
    yield None, choices


def called_for(case: Case) -> Iterator[Call]:
    """The cells that the construction calls for. The fresh pins are the coin, then the keys."""
    claim, inputs, logic = case.claim, case.structure.inputs, case.structure.logic

    def peek(guard: int, guard_name: str, secret: int, what: str) -> Iterator[Call]:
        return (Call(guard ^ v ^ 1, secret, f"{guard_name} is {v}", what) for v in (0, 1))

    met, name, fresh = case.target(), "the requirement", iter(claim.fresh)
    if claim.problem != BEST_MOVE:
        coin = next(fresh)
        met, name = logic.both(met, inputs[coin]), f"the requirement AND {coin}"
    if claim.problem != BEST_PLAY:
        for shown, literal in inputs.items():
            yield from peek(met, name, literal, shown)
        return
    for drawn, choices in _secrets(claim):
        secret, what = (met, name) if drawn is None else (inputs[drawn], drawn)
        keys = [next(fresh) for _ in choices[:-1]]
        for choice, key in zip(choices, keys, strict=False):
            yield from peek(inputs[choice], choice, inputs[key], key)
        for key in keys:
            secret = logic.apply(XOR, secret, inputs[key])
        what = " XOR ".join([what, *keys])
        if choices:
            yield from peek(inputs[choices[-1]], choices[-1], secret, what)
        else:
            yield Call(TRUE, secret, "no choice has been made", what)


class _OpenCalls:
    """The calls that no cell has answered yet, found by their values on random inputs."""

    def __init__(self, case: Case) -> None:
        self._case, structure = case, case.structure
        calls, chance = list(called_for(case)), random.Random(0)
        free = (*structure.inputs.values(), *structure.choices)
        words = {node: chance.getrandbits(_SAMPLES) for node in free}
        self._values = structure.logic.simulate(words, _SAMPLES)
        self._calls: dict[tuple[int, int], list[Call]] = defaultdict(list)
        for call in calls:
            self._calls[self._key(call.safe, call.secret)].append(call)

    def _sampled(self, literal: int) -> int:
        return self._values[literal >> 1] ^ (literal & 1) * ((1 << _SAMPLES) - 1)

    def _key(self, safe: int, secret: int) -> tuple[int, int]:
        return self._sampled(safe), self._sampled(secret ^ self._sampled(secret) & 1)

    def _equal(self, a: int, b: int) -> bool:
        structure = self._case.structure
        return self._case.prover.find(structure.conditions, [structure.logic.xor(a, b)]) is None

    def take_evident(self, suspect: Suspect) -> bool:
        """Close a call whose secret is a signal that the cell evidently shows, if there is one."""
        safe = suspect.own ^ 1
        for shown in self._evidently_shown(suspect):
            for call in (alike := self._calls.get(self._key(safe, shown), [])):
                sign = (self._sampled(shown) ^ self._sampled(call.secret)) & 1
                if self._equal(safe, call.safe) and self._equal(shown ^ sign, call.secret):
                    alike.remove(call)
                    return True
        return False

    def _evidently_shown(self, suspect: Suspect) -> list[int]:
        """The signals for whose two values the cell has two numbers, by the gates nearby."""
        nodes = sorted({literal >> 1 for literal in (suspect.own, *suspect.terms)})
        for truths in windows(self._case.structure.logic, nodes):
            cases = truths.of(suspect.own ^ 1)
            numbers = set(count_tables(truths, cases, suspect.terms)) - {FALSE}
            if len(numbers) == 2:
                return [
                    2 * node for node, table in truths.tables.items() if table & cases in numbers
                ]
        return []

    def take_any(self, suspect: Suspect) -> bool:
        """Close a call that a cell which is not silent answers, if there is one."""
        case, logic = self._case, self._case.structure.logic
        exact = count_literals(logic, suspect.terms)
        for alike in self._calls.values():
            for call in alike:
                if self._equal(suspect.own ^ 1, call.safe) and (both := _both_secrets(case, call)):
                    low, high = (
                        exact[sum(values[n >> 1] ^ n & 1 for n in suspect.terms)]
                        for values in map(logic.simulate, both)
                    )
                    otherwise = logic.choose(call.secret, low, high) ^ 1
                    if (
                        case.prover.find([*case.structure.conditions, call.safe], [otherwise])
                        is None
                    ):
                        alike.remove(call)
                        return True
        return False

    def left(self) -> Iterator[Call]:
        """The calls that are still open."""
        return (call for alike in self._calls.values() for call in alike)


def _both_secrets(case: Case, call: Call) -> list[Values]:
    """A layout for each value of the secret, with the cell safe; none unless both exist."""
    given, found = [*case.structure.conditions, call.safe], []
    for secret in (call.secret ^ 1, call.secret):
        if (values := case.prover.find(given, [secret])) is None:
            return []
        found.append(values)
    return found

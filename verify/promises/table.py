"""The table of promises, which the verifier, the gadget checker and the reports all read.

To add one, give it a row here and a module of its name with a function `refute`. If gadgets make
it too, `gadgets/patch/promises.py` needs its counterpart.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, TypeAlias

from minewire.core.errors import InputError
from minewire.core.problems import INFERENCE, PEEKING

if TYPE_CHECKING:
    from minewire.core.board import Board
    from minewire.verify.case import Case
    from minewire.verify.report import Witness

#: Gives a witness against a promise, or None for a proof, or raises `UndecidedError`.
Check: TypeAlias = "Callable[[Case], Witness | None]"

#: Names of promises, as a list or in one string with commas. None leaves the choice open.
Choice: TypeAlias = str | Iterable[str] | None

ONE_CLICK, PEEKS, NUMBERS = "one-click", "peeks", "numbers"


@dataclass(frozen=True)
class Traits:
    """What a board or a gadget says of itself, which decides the promises that it makes."""

    one_click: bool = False
    #: Whether it poses inference, and whether some of its cells are meant to tell.
    inference: bool = False
    peeks: bool = False
    #: Whether it keeps to some numbers, and the promises that it does not claim.
    numbers: bool = False
    unclaimed: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Promise:
    """One row of the table."""

    name: str
    meaning: str
    applies: Callable[[Traits], bool] = lambda traits: True
    #: Whether it speaks only of layouts, so that a proof says nothing where there are none.
    needs_layout: bool = False

    @property
    def check(self) -> Check:
        """Its check of a board. It loads late, so that reading a gadget loads no SAT solver."""
        module = import_module(f"minewire.verify.promises.{self.name.replace('-', '_')}")
        refute: Check = module.refute
        return refute


#: In the order of the reports.
TABLE = (
    Promise(
        "faithful",
        "Inputs have a layout exactly when they meet the requirement, "
        "and the output pins then show the circuit's outputs",
    ),
    Promise("parsimonious", "No inputs have two layouts", needs_layout=True),
    Promise(
        "balanced",
        "Every layout has the same number of mines: the file's, if it states one",
        needs_layout=True,
    ),
    Promise(
        "silent",
        "A covered cell shows one number in all layouts in which it is safe",
        applies=lambda traits: not (traits.inference or traits.peeks),
        needs_layout=True,
    ),
    Promise(
        "self-evident",
        "With the flags erased, the clues force a mine under each",
        needs_layout=True,
    ),
    Promise(
        "undetermined",
        "If the requirement can be met no covered cell is certain, and otherwise one is safe",
        applies=lambda traits: traits.inference,
    ),
    Promise(
        PEEKS,
        "The cells that are not silent are the guards called for, and each shows just its secret",
        applies=lambda traits: traits.peeks,
    ),
    Promise(
        ONE_CLICK,
        "If there is a start, a player opens every clue and finds every flag from it",
        applies=lambda traits: traits.one_click,
    ),
    Promise(
        NUMBERS,
        "If the board lists numbers, every safe cell shows one of them in every layout",
        applies=lambda traits: traits.numbers,
    ),
)


def board_traits(board: "Board") -> Traits:
    """What a board says of itself."""
    games = board.problem == INFERENCE, board.problem in PEEKING
    return Traits(board.start is not None, *games, board.kept_numbers is not None, board.unclaimed)


def promises_for(traits: Traits) -> list[Promise]:
    """The promises that a board or a gadget makes.

    >>> promises_for(Traits(one_click=True))[-1].name
    'one-click'
    """
    return [
        promise
        for promise in TABLE
        if promise.applies(traits) and promise.name not in traits.unclaimed
    ]


def choose_promises(choice: Choice, traits: Traits | None = None) -> list[Promise]:
    """The rows that a user names, in the table's order; with no choice, those that `traits` make.

    A promise that is named is taken even if `traits` do not make it.

    >>> [promise.name for promise in choose_promises("silent, faithful")]
    ['faithful', 'silent']
    """
    if choice is None:
        return promises_for(traits or Traits())
    text = choice if isinstance(choice, str) else ",".join(choice)
    names = text.lower().replace("_", "-").replace(",", " ").split()
    known = [promise.name for promise in TABLE]
    unknown = [name for name in names if name not in known]
    if unknown or not names:
        fault = f"unknown promise {unknown[0]}" if unknown else "no promise is named"
        raise InputError(f"{fault}; the promises are {', '.join(known)}")
    return [promise for promise in TABLE if promise.name in names]


#: The names of those that an ordinary board makes.
PROMISES = tuple(promise.name for promise in promises_for(Traits()))

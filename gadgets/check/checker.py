"""The proof of a gadget: its relation, its five promises, and its contacts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from minewire.core.deadline import Deadline
from minewire.core.errors import InputError
from minewire.gadgets.check.contacts import Contacts
from minewire.gadgets.check.patch import gadget_patch
from minewire.gadgets.check.reach import out_of_reach, outset_for
from minewire.gadgets.gadget import Gadget
from minewire.gadgets.kinds import PEEK, kind_fault
from minewire.gadgets.library.catalogue import stock
from minewire.gadgets.patch.promises import PATCH_PROMISES, GadgetWitness, Proof, prove
from minewire.gadgets.patch.solver import MAX_LAYOUTS, PatchSolver
from minewire.verify.promises.table import ONE_CLICK, Choice, Traits, choose_promises


@dataclass(frozen=True)
class GadgetReport:
    """What the checker found out about one gadget."""

    gadget: Gadget
    #: The promises looked at: by default five, and one-click if declared. None is undecided.
    promises: Mapping[str, bool | None]
    witnesses: Mapping[str, GadgetWitness]
    #: How many contacts with library gadgets, in all orientations, were checked.
    contacts: int
    #: What is wrong besides the promises: a contact, or a relation that its kind does not have.
    faults: tuple[str, ...]

    @property
    def ok(self) -> bool:
        """Whether it breaks exactly the promises that it declares, and nothing else is wrong."""
        declared = self.gadget.breaks.intersection(self.promises)
        return not self.faults and set(self.witnesses) == declared


def check_gadget(
    gadget: Gadget, timeout: float | None = None, *, promises: Choice = None
) -> GadgetReport:
    """Prove a gadget from its own clues alone, and in every contact with the library.

    `promises` names those to look at; by default, all that the gadget makes.
    """
    return check_gadgets([gadget], timeout, promises=promises)[0]


def check_gadgets(
    gadgets: Iterable[Gadget], timeout: float | None = None, *, promises: Choice = None
) -> list[GadgetReport]:
    """Like `check_gadget`; the gadgets are also checked in contact with each other."""
    listed, deadline = list(gadgets), Deadline(timeout)
    for odd in (gadget for gadget in listed if not isinstance(gadget, Gadget)):
        cause = "see read_gadget, and for a printed figure check_figure"
        raise InputError(f"expected a Gadget, not {type(odd).__name__}; {cause}")
    chosen = None if promises is None else [p.name for p in choose_promises(promises)]
    contacts = {
        tiling: Contacts(
            [gadget for kind in stock(tiling).values() for gadget in kind]
            + [gadget for gadget in listed if gadget.tiling is tiling]
        )
        for tiling in {gadget.tiling for gadget in listed}
    }
    reports = []
    for gadget in listed:
        (kept, witnesses, _), is_complete = _prove(gadget, deadline, chosen)
        count, faults = contacts[gadget.tiling].check(gadget)
        if not is_complete:
            faults.append(f"it has {MAX_LAYOUTS} layouts or more, too many for a gadget")
        size = gadget.height, gadget.width
        if fault := kind_fault(gadget.kind, gadget.relation, gadget.ports, size, gadget.tiling):
            faults.append(fault)
        reports.append(GadgetReport(gadget, kept, witnesses, count, tuple(faults)))
    return reports


def find_witnesses(gadget: Gadget, deadline: Deadline | None = None) -> dict[str, GadgetWitness]:
    """A witness for each promise that the gadget breaks.

    A layout here is any that fits the gadget's own clues and flags, whatever lies outside. So what
    is proved holds beside any neighbour.
    """
    proof, _ = _prove(gadget, deadline, None)
    return proof.witnesses


def _prove(gadget: Gadget, deadline: Deadline | None, choice: Choice) -> tuple[Proof, bool]:
    """The proof of the chosen promises, and whether all layouts could be listed for it."""
    traits = Traits(gadget.one_click, peeks=gadget.kind == PEEK)
    names = [promise.name for promise in choose_promises(choice, traits)]
    for name in set(names) - {*PATCH_PROMISES, ONE_CLICK}:
        raise InputError(f"{name} is a promise of boards, which no gadget makes")
    patch = gadget_patch(gadget)
    solver = PatchSolver(patch, deadline)
    layouts, is_complete = solver.list_layouts()
    proof = prove(patch, solver, [n for n in names if n != ONE_CLICK], layouts, is_complete)
    if ONE_CLICK in names:
        missed = out_of_reach(gadget, outset_for(gadget.kind), deadline)
        proof.kept[ONE_CLICK] = not missed
        if missed:
            reason = f"a player never decides the cell {list(missed[0])}"
            proof.witnesses[ONE_CLICK] = GadgetWitness(reason, missed[0])
    return proof, is_complete

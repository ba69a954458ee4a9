"""All that "no such gadget" takes for granted, in words."""

from minewire.gadgets.orient import symmetries
from minewire.gadgets.search.encoding.places import arrangement
from minewire.gadgets.search.goal import Goal


def conditions(goal: Goal) -> dict[str, str]:
    """A sentence for each condition on the gadget, besides the size of its box."""
    ports = [
        f"{'input' if wish.is_input else 'output'} {wish.name} "
        + ("anywhere" if wish.side is None else f"on side {wish.side.name}")
        + ("" if wish.offset is None else f" at {wish.offset}")
        for wish in goal.ports
    ]
    inputs = sum(wish.is_input for wish in goal.ports)
    ambiguous = inputs and len({row[:inputs] for row in goal.relation}) < len(goal.relation)
    promises = [
        "one layout for each row" if ambiguous and name == "parsimonious" else name
        for name in goal.promises
    ]
    words = {
        "tiling": goal.tiling.name,
        "ports": "; ".join(filter(None, [", ".join(ports), arrangement(goal)])),
        "table": ",".join("".join(map(str, row)) for row in goal.relation),
        "promises": f"{', '.join(promises)}; by the box's own clues",
        "rim": "standard: only clues, except where the standard wire passes through a port",
    }
    if goal.kind in ("wire", "phase-shifter"):
        words["length"] = f"{'a' if goal.kind == 'wire' else 'no'} multiple of the wire's period"
    if goal.symmetric:
        turns = symmetries(goal.tiling).items()
        words["symmetric"] = ", ".join(name for name, turn in turns if turn in goal.symmetric)
    if goal.outset:
        words["cells"] = "none is covered that could be a clue or a flag"
    return words

"""The netlist for the layout: a network's gates, with an end for every wire that needs one."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import chain

from minewire.reduce.logic.network import TRUE, Component, Network
from minewire.reduce.logic.requirement.chains import ConstraintBuilder


@dataclass(frozen=True)
class Netlist:
    """The parts, and the literal of each input and output. The other fields are the network's."""

    parts: tuple[Component, ...]
    inputs: Mapping[str, int]
    outputs: Mapping[str, int]
    names: tuple[str, ...]
    rigid: frozenset[int] = frozenset()


def build_netlist(
    network: Network, require: Mapping[str, int], counting: Collection[str] = ()
) -> Netlist:
    """The network's gates, peeks and constraints, the ends that force `require`, and ends for loose
    wires. `counting` has the kinds of counting gadget that may be used.

    A wire needs two pins. An input that lacks one gets a variable, and any other signal a cut-off.
    A constant that is shown gets a forced wire of its own.
    """
    inputs = {name: 2 * signal for name, signal in network.inputs.items()}
    literals = {**inputs, **network.outputs}
    forced = [literals[name] ^ value ^ 1 for name, value in require.items()]
    if any(literal < 2 for literal in chain(network.outputs.values(), *network.peeks)):
        forced.append(TRUE)
    built = ConstraintBuilder(network, counting)
    forced += built.forced
    parts = [
        Component(kind, (x, z, *(2 * signal for signal in results)), len(results))
        for kind, x, z, results in built.gates
    ]
    parts += built.parts
    parts += [Component("peek", literals) for literals in network.peeks]
    parts += [Component(f"force-{~true & 1}", (true & ~1,)) for true in dict.fromkeys(forced)]
    pins = Counter(literal >> 1 for part in parts for literal in part.literals)
    free = set(network.inputs.values())
    for signal in sorted(pins.keys() | free):
        kinds = ("cut-off", "variable" if signal in free else "cut-off")[pins[signal] :]
        parts += [Component(kind, (2 * signal,)) for kind in kinds]
    return Netlist(tuple(parts), inputs, network.outputs, tuple(built.names), network.rigid)

"""The compact style in tiles: the router's drawing, with a block for each of its nodes."""

from collections.abc import Mapping
from dataclasses import replace

from minewire.core.board import Board
from minewire.core.circuit import Circuit
from minewire.core.progress import Progress
from minewire.core.rules.shapes import Cell
from minewire.gadgets.tiles.compose import Composer
from minewire.gadgets.tiles.jobs import ACROSS, DOWN, SIDES, Job, job
from minewire.gadgets.tiles.tile import TileSet
from minewire.reduce.budget import budget_for
from minewire.reduce.compact.step1_plan import Plan, make_plan
from minewire.reduce.layout import draw, seeded
from minewire.reduce.logic.mapper import map_circuit
from minewire.reduce.logic.netlist import Netlist, build_netlist
from minewire.reduce.logic.network import Gate, Network
from minewire.reduce.place.placer import Region
from minewire.reduce.route.costs import routing_costs
from minewire.reduce.sides import EAST_SIDE, SOUTH_SIDE
from minewire.reduce.tiled.sheet import Sheet


def routed_board(
    circuit: Circuit,
    library: TileSet,
    require: Mapping[str, int],
    seed: int,
    effort: float,
    progress: Progress,
) -> Board:
    """The board of a circuit, laid with these tiles."""
    netlist = build_netlist(
        _without_adders(map_circuit(circuit, effort, progress, require)), require
    )
    if not netlist.parts:
        return Sheet(library, {}).board()
    plan = _plan(netlist, library, seed, effort, progress)
    progress("laying the tiles", 0)
    places: list[Cell] = [(row, column) for row, column in plan.tiles.tolist()]
    # A pin lies at the first port that has its signal.
    ports: dict[int, tuple[Cell, str]] = {}
    for node, signals in enumerate(plan.signals.tolist()):
        for side, signal in zip(SIDES, signals, strict=True):
            ports.setdefault(signal, (places[node], side))
    literals = [*netlist.inputs.values(), *netlist.outputs.values()]
    sheet = Sheet(library, _jobs(plan, places), sorted({ports[x >> 1] for x in literals if x & 1}))
    inputs, outputs = (
        {name: sheet.pin(*ports[x >> 1], negated=bool(x & 1)) for name, x in pins.items()}
        for pins in (netlist.inputs, netlist.outputs)
    )
    names, parts = plan.netlist.names, plan.netlist.parts
    notes = []
    for node in range(plan.nodes):
        signal = parts[node].literals[-1] >> 1 if node < len(parts) else plan.signals[node].max()
        kind = plan.functions[plan.function_of[node]].kind
        notes.append(sheet.block_note(places[node], kind, names[signal]))
    return sheet.board(inputs=inputs, outputs=outputs, require=require, gadgets=notes)


def _without_adders(network: Network) -> Network:
    gates: list[Gate] = []
    for gate in network.gates:
        if gate.kind == "adder":
            gates.append(gate._replace(kind="and", results=gate.results[:1]))
            gate = gate._replace(kind="xor", results=gate.results[1:])
        gates.append(gate)
    return replace(network, gates=tuple(gates))


def _plan(netlist: Netlist, library: TileSet, seed: int, effort: float, progress: Progress) -> Plan:
    """Place and route. All nodes take about as much room, but for a crossover that is composed."""
    crossover, gate = map(Composer(library).block, (job("crossover", "WNES"), job("and", "WEN")))

    def area(kind: str, ports: int) -> float:
        return max(1, crossover.tiles.size / gate.tiles.size) if kind == "crossover" else 1

    costs, budget = routing_costs(area, 1, netlist.parts), budget_for(netlist, effort)
    return make_plan(*draw(netlist, Region(row_shift=0), costs, budget, seeded(seed, 0), progress))


def _jobs(plan: Plan, places: list[Cell]) -> dict[Cell, Job]:
    """The job of each node, and of the straight wires between."""
    kinds = [
        Job.of(
            "".join(s for i, s in enumerate(SIDES) if function.shape >> i & 1), function.relation
        )
        for function in plan.functions
    ]
    jobs = dict(zip(places, (kinds[number] for number in plan.function_of), strict=True))
    for (row, column), links in zip(places, plan.links.tolist(), strict=True):
        if (right := links[EAST_SIDE]) >= 0:
            jobs |= {(row, c): ACROSS for c in range(column + 1, places[right][1])}
        if (below := links[SOUTH_SIDE]) >= 0:
            jobs |= {(r, column): DOWN for r in range(row + 1, places[below][0])}
    return jobs
